package trotter.engine.expression;

import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.engine.vector.Words;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Takes tuples and maps apart. */
final class FieldAccess {
    private FieldAccess() {}

    static Vector field(Vector tuples, int index) {
        if (tuples instanceof TupleVector columns) {
            return columns.fields().encoded(index);
        }
        VectorBuilder fields = new VectorBuilder(tuples.size());
        for (int row = 0; row < tuples.size(); row++) {
            Object tuple = expect(Kind.TUPLE, tuples.get(row));
            fields.add(tuple == null ? null : ((Tuple) tuple).get(index));
        }
        return fields.build();
    }

    /** @param encoded the key in UTF-8 */
    static Vector lookUp(Vector maps, String key, byte[] encoded) {
        if (maps instanceof MapVector columns && columns.entries().rows().column(0) instanceof BytesVector keys) {
            BagVector entries = columns.entries();
            int[] found = new int[maps.size()];
            for (int row = 0; row < found.length; row++) {
                found[row] = find(keys, entries.starts()[row], entries.lengths()[row], encoded);
            }
            return entries.rows().column(1).gather(found, found.length);
        }
        VectorBuilder values = new VectorBuilder(maps.size());
        for (int row = 0; row < maps.size(); row++) {
            Object map = expect(Kind.MAP, maps.get(row));
            values.add(map == null ? null : Values.asMap(map).get(key));
        }
        return values.build();
    }

    private static int find(BytesVector keys, int first, int count, byte[] key) {
        for (int i = first; i < first + count; i++) {
            if (keys.lengths()[i] == key.length
                    && !keys.isNull(i)
                    && Words.equal(keys.data(), keys.starts()[i], key, 0, key.length)) {
                return i;
            }
        }
        return -1;
    }

    private static @Nullable Object expect(Kind kind, @Nullable Object value) {
        if (value != null && Values.kindOf(value) != kind) {
            throw Diagnostic.error(
                            "expected a " + kind + ", but got the " + Values.kindOf(value) + " " + Samples.of(value),
                            null)
                    .exception();
        }
        return value;
    }
}
