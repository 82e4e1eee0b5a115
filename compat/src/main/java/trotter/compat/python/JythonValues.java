package trotter.compat.python;

import com.google.common.collect.Iterators;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.python.core.AbstractDict;
import org.python.core.Py;
import org.python.core.PyArray;
import org.python.core.PyBoolean;
import org.python.core.PyByteArray;
import org.python.core.PyDictionary;
import org.python.core.PyException;
import org.python.core.PyFloat;
import org.python.core.PyInteger;
import org.python.core.PyList;
import org.python.core.PyLong;
import org.python.core.PyObject;
import org.python.core.PyString;
import org.python.core.PyTuple;
import org.python.core.PyUnicode;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.BagRows;
import trotter.compat.value.ForeignValueException;
import trotter.compat.value.PigValues;
import trotter.engine.text.Utf8;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** Converts between the engine's boxed values and Jython's. A result keeps its own type, whatever is declared. */
final class JythonValues {
    private JythonValues() {}

    static PyObject toPython(@Nullable Object value) {
        if (value instanceof String text) {
            return new PyUnicode(text);
        } else if (value instanceof Bytes bytes) {
            return new PyArray(byte.class, bytes.array().clone());
        } else if (value instanceof Tuple tuple) {
            PyObject[] fields = new PyObject[tuple.size()];
            Arrays.setAll(fields, i -> toPython(tuple.fields()[i]));
            return new PyTuple(fields, false);
        } else if (value instanceof Bag bag && !BagRows.fits(bag)) {
            return PyList.fromList(new LargeBagList(bag));
        } else if (value instanceof Bag bag) {
            PyList rows = new PyList();
            bag.forEach(row -> rows.append(toPython(row.orNull())));
            return rows;
        } else if (value instanceof Map<?, ?> map) {
            PyDictionary entries = new PyDictionary();
            map.forEach((key, item) -> entries.__setitem__(toPython(key), toPython(item)));
            return entries;
        }
        return Py.java2py(PigValues.toPig(value));
    }

    /** Raises TypeError if Pig has no type for the value. */
    static @Nullable Object toEngine(PyObject value) {
        if (value == Py.None) {
            return null;
        } else if (value instanceof PyString text) {
            return text(text);
        } else if (value instanceof PyBoolean truth) {
            return truth.getBooleanValue();
        } else if (value instanceof PyInteger number) {
            return number.getValue();
        } else if (value instanceof PyFloat number) {
            return number.getValue();
        } else if (value instanceof PyLong number) {
            return number.getValue().bitLength() < Long.SIZE
                    ? (Object) number.getValue().longValue()
                    : number.getValue();
        } else if (value instanceof PyTuple tuple) {
            @Nullable Object[] fields = new Object[tuple.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = toEngine(tuple.pyget(i));
            }
            return new Tuple(fields);
        } else if (value instanceof PyList list) {
            return BagRows.collect(
                    Iterators.transform(list.asIterable().iterator(), JythonValues::toRow),
                    UserCodeContext.currentTask().spiller());
        } else if (value instanceof AbstractDict) {
            // Apache Pig prints the keys in the order of a HashMap.
            Map<String, @Nullable Object> map = new HashMap<>();
            for (PyObject key : value.asIterable()) {
                map.put(key instanceof PyString text ? text(text) : key.toString(), toEngine(value.__getitem__(key)));
            }
            return map;
        }
        return other(value);
    }

    private static Tuple toRow(PyObject item) {
        Object row = toEngine(item);
        return row instanceof Tuple tuple ? tuple : new Tuple(new @Nullable Object[] {row});
    }

    /** A str holds bytes, which are read as UTF-8 where they can be. Jython also keeps Latin-1 text in one. */
    static String text(PyString value) {
        String text = value.getString();
        if (value instanceof PyUnicode || text.chars().anyMatch(unit -> unit > 0xFF)) {
            return text;
        }
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        return Utf8.isValid(bytes, 0, bytes.length) ? new String(bytes, StandardCharsets.UTF_8) : text;
    }

    private static @Nullable Object other(PyObject value) {
        if (value instanceof PyByteArray) {
            return new Bytes(value.__str__().toBytes());
        } else if (value instanceof PyArray array && array.getArray() instanceof byte[] bytes) {
            return new Bytes(Arrays.copyOf(bytes, array.__len__()));
        }
        try {
            return PigValues.toEngine(value.__tojava__(Object.class));
        } catch (ForeignValueException foreign) {
            PyException error =
                    Py.TypeError("Pig has no type for a " + value.getType().getName()
                            + "; return text, a number, a tuple, a list, a dict or a Joda DateTime");
            error.initCause(foreign);
            throw error;
        }
    }
}
