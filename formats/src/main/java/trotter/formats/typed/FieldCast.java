package trotter.formats.typed;

import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.LazyVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Casts one field of a file. A lazy column stays lazy. */
final class FieldCast {
    private final Type from;
    private final Type to;
    private final Casts casts;
    private final boolean widens;
    private int[] everyRow = {};
    private @Nullable Vector dictionary;
    private @Nullable Vector castDictionary;

    FieldCast(Type from, Type to, Casts casts) {
        this.from = from;
        this.to = to;
        this.casts = casts;
        this.widens = StatisticsFilter.keepsValues(from.kind(), to.kind())
                || (from.kind() == Kind.LONG && to.kind() == Kind.DOUBLE);
    }

    Vector apply(Vector values) {
        // A reader's encoded vectors hold exactly the type that the file declares.
        if (!(values instanceof LazyVector || values instanceof DictionaryVector)) {
            return cast(values);
        }
        if (from.kind() == to.kind() || to.kind() == Kind.BYTEARRAY) {
            return values;
        }
        int size = values.size();
        int[] all = everyRow.length < size ? Rows.range(0, size) : everyRow;
        everyRow = all;
        if (widens) {
            return new LazyVector(
                    (rows, count) ->
                            widened(rows == all && count == size ? values.loaded() : values.select(rows, count)),
                    all,
                    size);
        }
        // A cast that can warn takes the whole batch once, so that no value is counted twice.
        Vector whole = new LazyVector((rows, count) -> cast(values.flat()), all, size);
        return new LazyVector(
                (rows, count) -> rows == all && count == size
                        ? whole.loaded()
                        : whole.loaded().select(rows, count),
                all,
                size);
    }

    private Vector cast(Vector flat) {
        return casts.cast(flat, from, to);
    }

    private Vector widened(Vector values) {
        if (!(values instanceof DictionaryVector entries)) {
            return cast(values);
        }
        if (entries.dictionary() != dictionary || castDictionary == null) {
            dictionary = entries.dictionary();
            castDictionary = cast(dictionary);
        }
        return entries.withDictionary(castDictionary);
    }
}
