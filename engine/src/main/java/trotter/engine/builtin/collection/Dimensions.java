package trotter.engine.builtin.collection;

import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.Kernel;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.source.Diagnostic;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/** The rows behind CUBE and ROLLUP. */
final class Dimensions {
    private static final int MOST_IN_CUBE = 20;

    private Dimensions() {}

    @Builtin(
            name = "CubeDimensions",
            forms = @Form(takes = "any dimensions..."),
            options = "all",
            returns = "bag",
            schema = "cubeField",
            doc =
                    "A row for each way to keep or leave out each of up to 20 values. A value that is left out is null, or the text given in DEFINE. A null argument becomes `unknown`.",
            example = "CubeDimensions('a', 'b')",
            gives = "{(a,b),(a,),(,b),(,)}")
    static Vector cube(Batch arguments, @Nullable String all, CallSite site) {
        if (arguments.columnCount() > MOST_IN_CUBE) {
            throw Diagnostic.error(tooMany(), site.span()).exception();
        }
        return expand(leadingRows(arguments, 1L << arguments.columnCount(), site), all, true);
    }

    @Builtin(
            name = "RollupDimensions",
            forms = @Form(takes = "any dimensions..."),
            options = "all",
            returns = "bag",
            schema = "rollupField",
            doc =
                    "A row with all the values, then one without the last, and so on. A value that is left out is null, or the text given in DEFINE. A null argument becomes `unknown`.",
            example = "RollupDimensions('a', 'b')",
            gives = "{(a,b),(a,),(,)}")
    static Vector rollup(Batch arguments, @Nullable String all, CallSite site) {
        return expand(leadingRows(arguments, arguments.columnCount() + 1, site), all, false);
    }

    static Field cubeField(Schema arguments) {
        if (arguments.size() > MOST_IN_CUBE) {
            throw new IllegalArgumentException(tooMany());
        }
        return rollupField(arguments);
    }

    static Field rollupField(Schema arguments) {
        return new Field("dimensions", new BagType(arguments));
    }

    private static String tooMany() {
        return "a cube has at most " + MOST_IN_CUBE + " dimensions, since each doubles its rows";
    }

    /** As many rows as there is room to expand. */
    private static Batch leadingRows(Batch arguments, long ways, CallSite site) {
        long rowBytes = ways * Math.max(1, arguments.columnCount()) * Integer.BYTES;
        long fitting = Math.max(1, Kernel.mostResultBytes(site.task()) / rowBytes);
        return arguments.slice(0, (int) Math.min(arguments.size(), fitting));
    }

    private static Vector expand(Batch arguments, @Nullable String all, boolean cube) {
        int size = arguments.size();
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            lengths[row] = cube ? 1 << arguments.width(row) : arguments.width(row) + 1;
        }
        int total = Math.toIntExact(Rows.sum(lengths, size));
        Vector[] columns = new Vector[arguments.columnCount()];
        for (int column = 0; column < columns.length; column++) {
            Vector values = arguments.column(column);
            int leftOut = all == null ? -1 : size + 1;
            boolean needsWords = all != null;
            int[] kept = new int[size];
            for (int row = 0; row < size; row++) {
                kept[row] = values.isNull(row) ? size : row;
                needsWords |= kept[row] == size;
            }
            // Rows of one width are filled together, so that the inner loop is a long one.
            int[] picked = new int[total];
            for (int from = 0, to, at = 0; from < size; at += (to - from) * lengths[from], from = to) {
                to = arguments.widths() == null ? size : from + 1;
                int fromEnd = arguments.width(from) - 1 - column;
                for (int way = 0; way < lengths[from]; way++) {
                    boolean keeps = fromEnd >= 0 && (cube ? (way >> fromEnd & 1) == 0 : way <= fromEnd);
                    fill(keeps ? kept : null, fromEnd < 0 ? -1 : leftOut, from, to, picked, at + way, lengths[from]);
                }
            }
            Vector entries = needsWords ? withWords(values, all) : values;
            columns[column] = entries instanceof ObjectVector
                    ? VectorBuilder.unboxed(entries.gather(picked, total))
                    : new DictionaryVector(total, entries, picked);
        }
        int[] widths = arguments.widths();
        BagVector bags = BagVector.consecutive(size, Batch.of(total, columns), lengths, null);
        return widths == null
                ? bags
                : BagVector.consecutive(
                        size, new Batch(total, columns, Rows.gather(widths, bags.parents(), total)), lengths, null);
    }

    /** Sets every so many places to the entries of some rows, or else to one other entry. */
    private static void fill(
            int @Nullable [] entries, int other, int from, int to, int[] places, int first, int stride) {
        for (int row = from, at = first; row < to; row++, at += stride) {
            places[at] = entries == null ? other : entries[row];
        }
    }

    /** The values, followed by the texts that stand for a null dimension and for one that is rolled up. */
    private static Vector withWords(Vector values, @Nullable String all) {
        VectorBuilder extended = new VectorBuilder(values.size() + 2);
        extended.append(values);
        extended.add("unknown");
        extended.add(all);
        return extended.build();
    }
}
