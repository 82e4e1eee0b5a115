package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.expression.Expressions;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Plan;
import trotter.language.type.Field;

/**
 * Inner joins that feed one another, with the harmless filters and projections between them, taken apart into leaves,
 * equalities and conditions. Its expressions read one wide row, in which the columns of all leaves stand side by side.
 * A set of leaves is a bit mask.
 */
final class JoinRegion {
    /** @param columns its columns in the wide row */
    record Leaf(Plan plan, BitSet columns) {
        List<Integer> positions() {
            return columns.stream().boxed().toList();
        }
    }

    /**
     * One part of the key of one side of a join.
     *
     * @param leaves those that must be joined before it is evaluated. If it may fail or warn, they are all those of its
     *     side, so that it meets no new rows
     * @param source the key on its only leaf, or else on its side of the script's join
     */
    record KeyPart(Expression value, BitSet columns, int leaves, Statistics.Key source) {}

    /** @param implied whether it only follows from those that the script wrote */
    record Equality(KeyPart left, KeyPart right, boolean implied, Label label) {
        /** Whether it has one key on each of two sets of leaves. */
        boolean connects(int first, int second) {
            return (isWithin(left.leaves, first) && isWithin(right.leaves, second))
                    || (isWithin(left.leaves, second) && isWithin(right.leaves, first));
        }

        int leaves() {
            return left.leaves | right.leaves;
        }

        KeyPart keyOn(int set) {
            return isWithin(left.leaves, set) ? left : right;
        }

        boolean has(KeyPart key) {
            return left == key || right == key;
        }
    }

    record Condition(Expression test, BitSet columns, int leaves, Label label) {}

    final List<Leaf> leaves = new ArrayList<>();

    /** The wide row, under the names that the script's joins gave its columns. */
    final List<Field> fields = new ArrayList<>();

    final List<KeyPart> keys = new ArrayList<>();
    final List<Equality> equalities = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();

    /** The script's joins, and for each the leaves of its sides. */
    final List<Join> joins = new ArrayList<>();

    final List<List<Integer>> sides = new ArrayList<>();

    /** The columns of the region's result. */
    final List<Expression> result = new ArrayList<>();

    static boolean isWithin(int some, int all) {
        return (some & ~all) == 0;
    }

    int all() {
        return (1 << leaves.size()) - 1;
    }

    static BitSet columnsOf(Expression expression) {
        BitSet read = new BitSet();
        Expressions.readsOnly(expression, column -> {
            read.set(column);
            return true;
        });
        return read;
    }

    /** The first leaf of a set. */
    Leaf leaf(int set) {
        return leaves.get(Integer.numberOfTrailingZeros(set));
    }

    /** Restates expressions over a row that has only the given columns of the wide one. */
    static UnaryOperator<Expression> restated(List<Integer> columns) {
        return Expressions.rewriter(node ->
                node instanceof Column column ? new Column(columns.indexOf(column.index()), column.type()) : node);
    }

    /**
     * The equalities on which to join two sets, by their positions, leaving out those that follow from others. Null if
     * there is none, or if one that belongs here has a key that reads both sets.
     */
    @Nullable
    BitSet keysBetween(int first, int second) {
        BitSet between = new BitSet();
        for (int i = 0; i < equalities.size(); i++) {
            if (isFirstAt(equalities.get(i).leaves(), first | second, first, second)) {
                if (!equalities.get(i).connects(first, second)) {
                    return null;
                }
                between.set(i);
            }
        }
        if (between.cardinality() > 1) {
            KeyClasses classes = new KeyClasses();
            for (Equality equality : equalities) {
                if (isWithin(equality.leaves(), first) || isWithin(equality.leaves(), second)) {
                    classes.merge(equality);
                }
            }
            for (int i = between.nextSetBit(0); i >= 0; i = between.nextSetBit(i + 1)) {
                between.set(i, classes.merge(equalities.get(i)));
            }
        }
        return between.isEmpty() ? null : between;
    }

    List<Equality> equalities(BitSet positions) {
        List<Equality> chosen = new ArrayList<>();
        for (int i = positions.nextSetBit(0); i >= 0; i = positions.nextSetBit(i + 1)) {
            chosen.add(equalities.get(i));
        }
        return chosen;
    }

    /** The conditions that can be applied to a set, but to neither of the two that it is joined from. */
    List<Condition> conditionsAt(int set, int first, int second) {
        List<Condition> found = new ArrayList<>();
        for (Condition condition : conditions) {
            if (isFirstAt(condition.leaves(), set, first, second)) {
                found.add(condition);
            }
        }
        return found;
    }

    private static boolean isFirstAt(int needed, int set, int first, int second) {
        return isWithin(needed, set) && !isWithin(needed, first) && !isWithin(needed, second);
    }

    /** The columns of a set that are wanted in the end, or that a later join or condition reads. */
    BitSet liveColumns(int set, BitSet wanted) {
        BitSet read = (BitSet) wanted.clone();
        for (Equality equality : equalities) {
            if (!isWithin(equality.leaves(), set)) {
                read.or(equality.left().columns());
                read.or(equality.right().columns());
            }
        }
        for (Condition condition : conditions) {
            if (!isWithin(condition.leaves(), set)) {
                read.or(condition.columns());
            }
        }
        BitSet live = new BitSet();
        for (int rest = set; rest != 0; rest &= rest - 1) {
            live.or(leaf(rest).columns());
        }
        live.and(read);
        return live;
    }

    /** Adds an equality for each two keys of single leaves that are equal by way of others. */
    void addImplied() {
        KeyClasses classes = new KeyClasses();
        equalities.forEach(classes::merge);
        List<Equality> written = List.copyOf(equalities);
        for (int i = 0; i < keys.size(); i++) {
            for (KeyPart other : keys.subList(0, i)) {
                KeyPart key = keys.get(i);
                if (Integer.bitCount(key.leaves()) == 1
                        && Integer.bitCount(other.leaves()) == 1
                        && key.leaves() != other.leaves()
                        && classes.areEqual(key, other)
                        && written.stream().noneMatch(each -> each.has(key) && each.has(other))) {
                    Label label = written.stream()
                            .filter(each -> each.has(key))
                            .findFirst()
                            .orElseThrow()
                            .label();
                    equalities.add(new Equality(other, key, true, label));
                }
            }
        }
    }

    /** Sets of keys that are known to be equal. */
    private static final class KeyClasses {
        private final Map<KeyPart, KeyPart> parents = new IdentityHashMap<>();

        /** Returns false if the equality was known already. */
        boolean merge(Equality equality) {
            boolean known = areEqual(equality.left(), equality.right());
            if (!known) {
                parents.put(root(equality.left()), root(equality.right()));
            }
            return !known;
        }

        boolean areEqual(KeyPart first, KeyPart second) {
            return root(first) == root(second);
        }

        private KeyPart root(KeyPart key) {
            KeyPart parent = parents.get(key);
            return parent == null ? key : root(parent);
        }
    }
}
