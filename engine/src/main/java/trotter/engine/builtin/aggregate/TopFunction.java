package trotter.engine.builtin.aggregate;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.engine.bag.Bags;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.expression.TextOrderCheck;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** TOP. */
final class TopFunction {
    /** The best rows so far are sorted again with each batch, which pays only while they are about as small as one. */
    private static final int MOST_KEPT_ROWS = 4096;

    private static final int MOST_KEPT_BYTES = 1 << 20;

    private TopFunction() {}

    @Builtin(
            name = "TOP",
            forms = @Form(takes = "int count, int column, bag rows"),
            options = "order=DESC",
            returns = "bag",
            schema = "topField",
            mayFail = true,
            doc =
                    "The rows with the greatest values in a column, up to `count` of them. Columns are numbered from 0. With `'ASC'` in DEFINE, it takes the least values instead. Null is the least value.",
            example = "TOP(1, 1, {('a', 3), ('b', 7)})",
            gives = "{(b,7)}")
    static Vector top(Batch arguments, String order, CallSite site) {
        if (!LargeBag.isIn(arguments.column(2))) {
            return topInMemory(arguments, order, site);
        }
        VectorBuilder results = new VectorBuilder();
        for (int row = 0; row < arguments.size(); row++) {
            results.append(topOfOne(arguments.slice(row, row + 1), order, site));
        }
        return results.build();
    }

    /** Takes a large bag a batch at a time, with the best rows so far. */
    private static Vector topOfOne(Batch arguments, String order, CallSite site) {
        if (!(arguments.column(2).get(0) instanceof LargeBag bag) || bag.size() == 0) {
            return topInMemory(arguments, order, site);
        }
        BagVector best = Bags.of(new NullVector(1));
        for (Batch rows : bag.batches()) {
            Batch candidates = BatchBuilder.concatenate(List.of(best.rowsOf(0), rows));
            Vector together = BagVector.single(candidates);
            best = topInMemory(Batch.of(1, arguments.column(0), arguments.column(1), together), order, site);
            if (best.lengths()[0] > MOST_KEPT_ROWS || best.bytes() > MOST_KEPT_BYTES) {
                return topBySorting(arguments, order, site);
            }
        }
        return best;
    }

    private static Vector topBySorting(Batch arguments, String order, CallSite site) {
        int column = (int) site.numbers(arguments.column(1), Kind.INT).values()[0];
        TextOrderCheck check = new TextOrderCheck(site.task().warnings(), site.span());
        UnaryOperator<Batch> keys = rows -> {
            check.sorted(rows.column(column));
            return rows.columns(column, column + 1);
        };
        return Bags.limit(
                Bags.sort(arguments.column(2), keys, descending(order)), site.numbers(arguments.column(0), Kind.INT));
    }

    private static boolean[] descending(String order) {
        return new boolean[] {!order.equalsIgnoreCase("ASC")};
    }

    private static BagVector topInMemory(Batch arguments, String order, CallSite site) {
        NumberVector counts = site.numbers(arguments.column(0), Kind.INT);
        NumberVector columns = site.numbers(arguments.column(1), Kind.INT);
        BagVector bags = site.bags(arguments.column(2)).compact();
        int size = arguments.size();
        boolean[] nulls = new boolean[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = counts.isNull(row) || columns.isNull(row) || bags.isNull(row);
            if (!nulls[row]) {
                String error = errorOf(counts.values()[row], columns.values()[row], bags, row);
                if (error != null) {
                    throw site.failure(arguments, row, new IllegalArgumentException(error));
                }
                lengths[row] = (int) Math.min(counts.values()[row], bags.lengths()[row]);
            }
        }
        Batch keys = Batch.of(bags.rows().size(), keysOf(bags, columns, lengths));
        new TextOrderCheck(site.task().warnings(), site.span()).sorted(keys.column(0));
        BagVector sorted = Bags.of(Bags.sort(bags, rows -> keys, descending(order)));
        return new BagVector(size, sorted.rows(), sorted.starts(), lengths, nulls).compact();
    }

    static Field topField(Schema arguments, List<String> options) {
        if (!options.isEmpty()
                && !options.get(0).equalsIgnoreCase("ASC")
                && !options.get(0).equalsIgnoreCase("DESC")) {
            throw new IllegalArgumentException("the order is 'ASC' or 'DESC', not '" + options.get(0) + "'");
        }
        Field rows = arguments.fields().get(2);
        return rows.type().kind() == Kind.BAG ? rows : new Field(rows.name(), Type.of(Kind.BAG));
    }

    private static @Nullable String errorOf(long count, long column, BagVector bags, int row) {
        if (count < 0) {
            return "the count is negative";
        }
        int widest = 0;
        for (int i = 0; i < bags.lengths()[row] && widest <= column; i++) {
            widest = Math.max(widest, bags.rows().width(bags.starts()[row] + i));
        }
        // A bag of one row needs no comparison, so its column need not exist.
        return (bags.lengths()[row] > 1 && (column < 0 || column >= widest))
                ? "the rows have no column " + column + "; columns are counted from 0"
                : null;
    }

    /** For each row of the bags, the value that it is ranked by. */
    private static Vector keysOf(BagVector bags, NumberVector columns, int[] kept) {
        int[] rows = Rows.range(0, bags.rows().size());
        VectorBuilder keys = new VectorBuilder(rows.length);
        for (int bag = 0; bag < bags.size(); bag++) {
            if (kept[bag] == 0 || bags.lengths()[bag] == 1) {
                keys.addNulls(bags.lengths()[bag]);
            } else {
                keys.append(
                        bags.rows().column((int) columns.values()[bag]),
                        rows,
                        bags.starts()[bag],
                        bags.starts()[bag] + bags.lengths()[bag]);
            }
        }
        return keys.build();
    }
}
