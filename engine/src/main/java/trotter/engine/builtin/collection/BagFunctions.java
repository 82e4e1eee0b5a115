package trotter.engine.builtin.collection;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.bag.Bags;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Default;
import trotter.generator.Form;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Functions that read the rows of bags one by one. */
final class BagFunctions {
    /** About how much heap a short row takes, boxed and in a set. */
    private static final int BOXED_ROW_BYTES = 128;

    private static final int FEW_ROWS = 4096;

    private BagFunctions() {}

    @Builtin(
            name = "BagToString",
            doc =
                    "Every field of every row, with a delimiter between them that is `_` by default. A null field is written `null`.",
            example = "BagToString({(1, 'a'), (2, 'b')}, '-')",
            gives = "1-a-2-b")
    static String join(Bag rows, @Default("_") String delimiter) {
        StringBuilder text = new StringBuilder();
        String separator = "";
        for (Tuple row : rows) {
            for (Object field : row.fields()) {
                text.append(separator).append(field == null ? "null" : ValueText.of(ValueText.mapAsInJava(field)));
                separator = delimiter;
            }
        }
        return text.toString();
    }

    @Builtin(
            name = "BagToTuple",
            doc = "One tuple of every field of every row.",
            example = "BagToTuple({(1, 'a'), (2, 'b')})",
            gives = "(1,a,2,b)")
    static Tuple chain(Bag rows) {
        List<@Nullable Object> fields = new ArrayList<>();
        for (Tuple row : rows) {
            Collections.addAll(fields, row.fields());
        }
        return new Tuple(fields.toArray());
    }

    @Builtin(
            name = "Distinct",
            forms = @Form(takes = "bag rows"),
            returns = "bag",
            doc = "The rows of a bag, each once. Since `DISTINCT` is a keyword, it is called by its full name.",
            example = "org.apache.pig.builtin.Distinct({(1), (1), (2)})",
            gives = "{(1),(2)}")
    static Vector distinct(Batch arguments, CallSite site) {
        Vector bags = arguments.column(0);
        return Bags.sortedDistinct(LargeBag.isIn(bags) ? bags : site.bags(bags));
    }

    @Builtin(
            name = "SUBTRACT",
            doc = "The rows of one bag that another lacks, each once. Null counts as an empty bag.",
            example = "SUBTRACT({(1), (1), (2)}, {(2), (3)})",
            gives = "{(1)}")
    static Bag subtract(@Nullable Bag rows, @Nullable Bag unwanted, CallSite site) {
        if (rows != null && isLarge(rows, site)) {
            return Bags.difference(
                    rows,
                    unwanted == null ? Bag.of(List.of()) : unwanted,
                    false,
                    site.task().spiller());
        }
        Set<Tuple> left = setOf(rows);
        if (unwanted != null) {
            unwanted.forEach(left::remove);
        }
        return Bag.of(List.copyOf(left));
    }

    @Builtin(
            name = "DIFF",
            mayFail = true,
            doc =
                    "The rows that only one of two bags has, each once. If the arguments are not bags, the result holds both when they differ, and is otherwise empty. A null first argument stops the job.",
            example = "DIFF({(1), (2)}, {(2), (3)})",
            gives = "{(1),(3)}")
    static Bag difference(@Nullable Object left, @Nullable Object right, CallSite site) {
        if (left instanceof Bag one && right instanceof Bag other) {
            if (isLarge(one, site) || isLarge(other, site)) {
                return Bags.difference(one, other, true, site.task().spiller());
            }
            Set<Tuple> both = setOf(subtract(one, other, site));
            subtract(other, one, site).forEach(both::add);
            return Bag.of(List.copyOf(both));
        } else if (left == null || (left instanceof Bag && right == null)) {
            throw new IllegalArgumentException("it cannot compare with null; FILTER such rows out first");
        }
        return Bag.of(Values.compare(left, right) == 0 ? List.of() : List.of(Tuple.of(left), Tuple.of(right)));
    }

    private static boolean isLarge(Bag bag, CallSite site) {
        return bag instanceof LargeBag
                || bag.size() > Math.max(FEW_ROWS, site.task().spiller().assuredBytes() / BOXED_ROW_BYTES);
    }

    private static Set<Tuple> setOf(@Nullable Bag rows) {
        Set<Tuple> set = new LinkedHashSet<>();
        if (rows != null) {
            rows.forEach(set::add);
        }
        return set;
    }
}
