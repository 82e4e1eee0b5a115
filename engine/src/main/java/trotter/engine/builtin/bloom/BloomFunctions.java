package trotter.engine.builtin.bloom;

import java.util.List;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Overload;
import trotter.engine.builtin.call.Slice;
import trotter.engine.function.Accumulator;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** BuildBloom and Bloom. */
final class BloomFunctions {
    private BloomFunctions() {}

    @Builtin(
            name = "BuildBloom",
            forms = @Form(takes = "bag keys"),
            options = {"hash", "keys or fixed", "rate or bits", "hashes"},
            returns = "bytearray",
            schema = "filterField",
            mayFail = true,
            doc =
                    "A Bloom filter of the bag's rows, in Hadoop's format. DEFINE gives the hash, `'jenkins'` or `'murmur'`, and then either the expected number of keys and the rate of false positives, or `'fixed'` and the numbers of bits and hashes.",
            define = "DEFINE build BuildBloom('jenkins', 'fixed', '64', '2');",
            example = "SIZE(build({(1), (2)}))",
            gives = "21")
    static Accumulator build(CallSite site) {
        return new BloomAccumulator(site);
    }

    static Field filterField(Schema arguments, List<String> options) {
        FilterShape unused = FilterShape.of(options);
        return Overload.plainResult(Kind.BYTEARRAY);
    }

    @Builtin(
            name = "Bloom",
            forms = @Form(takes = "any first, any others..."),
            options = "location",
            returns = "boolean",
            pure = false,
            mayFail = true,
            doc =
                    "Whether a key may be in a filter from BuildBloom. The filter is the first argument, unless DEFINE names the folder where it was stored.",
            define = "DEFINE build BuildBloom('murmur', '100', '0.001');",
            example = "Bloom(build({('pig'), ('cow')}), 'pig')",
            gives = "true")
    static Vector mayHold(Batch arguments, StoredFilter stored, CallSite site) {
        Slice named = stored.filter();
        BytesVector given = named == null ? site.text(arguments.column(0), Kind.BYTEARRAY) : null;
        Batch keys = arguments.tail(given == null ? 0 : 1);
        Slice filter = named == null ? new Slice() : named;
        NumberBuilder truths = new NumberBuilder(Kind.BOOLEAN, keys.size());
        for (int row = 0; row < keys.size(); row++) {
            byte[] key = FilterShape.keyOf(keys, row);
            if (key == null || (given != null && given.isNull(row))) {
                truths.addNull();
                continue;
            }
            try {
                FilterShape shape = FilterShape.read(given == null ? filter : filter.pointAt(given, row));
                truths.addLong(shape.mayHold(filter, key) ? 1 : 0);
            } catch (IllegalArgumentException damaged) {
                throw site.failure(arguments, row, damaged);
            }
        }
        return truths.build();
    }
}
