package trotter.engine.key;

import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/** How one column of a key lies in the words of a {@link KeyPacking}. */
sealed interface KeyField permits RangeField, TextField {
    /** The kind of every value but null. */
    Kind kind();

    /** The unit of every value but null, if they are datetimes or bigdecimals. */
    default @Nullable Unit unit() {
        return null;
    }

    /** @param adding whether text that the field numbers may be new */
    Reader reader(boolean adding);

    /** The field's values in keys that lie one after another. */
    Vector unpack(long[] entries, int width, int count);

    /** About how much heap it holds. */
    long bytes();

    /** Packs the field's column for one thread. */
    interface Reader {
        /** @param column loaded, and of the field's kind and unit, or all null */
        void pack(Vector column, PackedKeys target);
    }

    /** The kind of a loaded column of numbers, of counts, of text or of nothing but nulls; null for any other. */
    static @Nullable Kind kindOf(Vector column) {
        Vector values = column instanceof DictionaryVector coded ? coded.dictionary() : column;
        if (values instanceof NumberVector numbers) {
            return numbers.kind();
        } else if (values instanceof FixedPointVector fixed) {
            return fixed.unit().kind();
        }
        return values instanceof BytesVector text ? text.kind() : values instanceof NullVector ? Kind.NULL : null;
    }
}
