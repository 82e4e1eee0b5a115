package trotter.formats.typed;

import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.LazyVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Casts one field of a file. A lazy column stays lazy if it keeps its type, or changes from one number to another. */
final class FieldCast {
    private final Type from;
    private final Type to;
    private final Casts casts;
    private final boolean keepsValues;
    private int[] everyRow = {};
    private @Nullable Vector dictionary;
    private @Nullable Vector castDictionary;

    FieldCast(Type from, Type to, Casts casts) {
        this.from = from;
        this.to = to;
        this.casts = casts;
        this.keepsValues = StatisticsFilter.keepsValues(from.kind(), to.kind());
    }

    Vector apply(Vector values) {
        // A reader's encoded vectors hold exactly the type that the file declares.
        if (!(values instanceof LazyVector || values instanceof DictionaryVector)) {
            return casts.cast(values, from, to);
        }
        if (from.kind() == to.kind() || to.kind() == Kind.BYTEARRAY) {
            return values;
        }
        if (!from.kind().isNumber() || !to.kind().isNumber()) {
            return casts.cast(values.flat(), from, to);
        }
        int[] all = everyRow.length < values.size() ? Rows.range(0, values.size()) : everyRow;
        everyRow = all;
        return new LazyVector(
                (rows, count) ->
                        cast(rows == all && count == values.size() ? values.loaded() : values.select(rows, count)),
                all,
                values.size());
    }

    /** A cast that can warn must not meet the entries that no row uses. */
    private Vector cast(Vector values) {
        if (!keepsValues || !(values instanceof DictionaryVector entries)) {
            return casts.cast(values.flat(), from, to);
        }
        if (entries.dictionary() != dictionary || castDictionary == null) {
            dictionary = entries.dictionary();
            castDictionary = casts.cast(dictionary, from, to);
        }
        return entries.withDictionary(castDictionary);
    }
}
