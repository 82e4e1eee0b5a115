package trotter.compat.value;

import java.util.Collection;

/** Users' code gave an object that is of none of Pig's types. */
public final class ForeignValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    ForeignValueException(Object value) {
        super(
                "Pig has no type for a " + value.getClass().getTypeName() + "; give "
                        + (value instanceof byte[]
                                ? "a DataByteArray"
                                : value instanceof Collection || value instanceof Object[]
                                        ? "a Tuple or a DataBag"
                                        : "a String, Integer, Long, Float, Double, Boolean, BigInteger, BigDecimal, DateTime, DataByteArray, Map, Tuple or DataBag"));
    }
}
