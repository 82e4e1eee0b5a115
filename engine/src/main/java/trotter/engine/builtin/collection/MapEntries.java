package trotter.engine.builtin.collection;

import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapKeys;
import trotter.engine.vector.Vector;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** Turns bags of keys and values into maps. */
final class MapEntries {
    private MapEntries() {}

    static Vector toMaps(BagVector bags, CallSite site) {
        BagVector pairs = bags.compact();
        Batch rows = pairs.rows();
        for (int row = 0; row < rows.size(); row++) {
            if (rows.width(row) != 2) {
                throw site.wrongValue(rows.row(row), "pairs of a key and a value");
            }
        }
        return MapKeys.keepingLast(pairs, keysOf(rows.column(0), site));
    }

    private static BytesVector keysOf(Vector keys, CallSite site) {
        if (keys instanceof BytesVector text && text.kind() == Kind.CHARARRAY) {
            return text;
        }
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row) && !(keys.get(row) instanceof String)) {
                throw Diagnostic.error(
                                "a key of " + site.name() + " must be a chararray, but " + CallSite.show(keys.get(row))
                                        + " is of type " + Values.kindOf(keys.get(row)),
                                site.span())
                        .withLabel("cast the key with (chararray)")
                        .exception();
            }
        }
        return site.text(keys, Kind.CHARARRAY);
    }
}
