package trotter.engine.expression;

import static trotter.engine.expression.ComparisonLoops.ANY;
import static trotter.engine.expression.ComparisonLoops.EQUAL;
import static trotter.engine.expression.ComparisonLoops.GREATER;
import static trotter.engine.expression.ComparisonLoops.LESS;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.NumberCasts;
import trotter.engine.task.Warnings;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Comparison;
import trotter.language.type.Kind;
import trotter.language.value.Bytes;
import trotter.language.value.Values;

/** Evaluates a comparison, with the loop that suits its operands. */
final class ComparisonEvaluator implements Computation.Condition {
    private final Node left;
    private final Node right;
    private final int passingIfTrue;
    private final @Nullable TextOrderCheck check;
    private final DictionaryCache<long[]> leftKeys = new DictionaryCache<>(ComparisonLoops::keys);
    private final DictionaryCache<long[]> rightKeys = new DictionaryCache<>(ComparisonLoops::keys);

    ComparisonEvaluator(Comparison comparison, Node left, Node right, Warnings warnings) {
        this.left = left;
        this.right = right;
        this.check = comparison.textOrder() == null ? null : new TextOrderCheck(warnings, comparison.textOrder());
        this.passingIfTrue = switch (comparison.operator()) {
            case EQUAL -> EQUAL;
            case NOT_EQUAL -> LESS | GREATER;
            case LESS -> LESS;
            case LESS_OR_EQUAL -> LESS | EQUAL;
            case GREATER -> GREATER;
            case GREATER_OR_EQUAL -> GREATER | EQUAL;
        };
    }

    @Override
    public Outcome select(Frame frame, boolean wanted) {
        Vector first = left.encoded(frame).loaded();
        Vector second = right.encoded(frame).loaded();
        if (check != null) {
            check.compared(first, second);
        }
        int passing = wanted ? passingIfTrue : passingIfTrue ^ ANY;
        int[] rows = new int[frame.size()];
        int count = 0;
        if (constantIn(first) != null) {
            int mirrored = (passing & EQUAL) | (passing & LESS) << 2 | (passing & GREATER) >> 2;
            count = pick(second, first, mirrored, rows);
        } else if (!(first instanceof NullVector || second instanceof NullVector)) {
            count = pick(first, second, passing, rows);
        }
        return Outcome.of(frame, rows, count, Nulls.either(Nulls.of(first), Nulls.of(second), rows.length));
    }

    /**
     * Compares boxed values. Those of different kinds compare by value if both are numbers, and by bytes if both are
     * text.
     */
    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Number first && right instanceof Number second && left.getClass() != right.getClass()) {
            Kind kind = Kind.wider(Values.kindOf(left), Values.kindOf(right));
            Object wideLeft = NumberCasts.cast(left, kind);
            Object wideRight = NumberCasts.cast(right, kind);
            return wideLeft == null || wideRight == null
                    ? Double.compare(first.doubleValue(), second.doubleValue())
                    : Values.compare(wideLeft, wideRight);
        }
        return left instanceof Bytes || right instanceof Bytes
                ? Values.compare(raw(left), raw(right))
                : Values.compare(left, right);
    }

    private static @Nullable Object raw(@Nullable Object value) {
        return value instanceof String text ? new Bytes(text.getBytes(StandardCharsets.UTF_8)) : value;
    }

    private int pick(Vector first, Vector second, int passing, int[] rows) {
        Vector constant = constantIn(second);
        if (constant == null && first instanceof DictionaryVector one && second instanceof DictionaryVector other) {
            long[] keys = leftKeys.get(one);
            long[] otherKeys = rightKeys.get(other);
            if (keys != null && otherKeys != null) {
                return ComparisonLoops.entries(keys, one.ids(), otherKeys, other.ids(), passing, rows);
            }
        }
        Vector values = first.flat();
        Vector others = constant == null ? second.flat() : constant;
        if (values instanceof FixedPointVector one && others instanceof FixedPointVector other) {
            NumberVector counts = one.countsBeside(other.unit());
            NumberVector otherCounts = other.countsBeside(one.unit());
            if (counts != null && otherCounts != null) {
                values = counts;
                others = otherCounts;
            }
        }
        if (values instanceof NumberVector one && others instanceof NumberVector other && one.kind() == other.kind()) {
            return constant == null
                    ? ComparisonLoops.numbers(one, other, passing, rows)
                    : ComparisonLoops.numbers(one, other.values()[0], passing, rows);
        } else if (values instanceof BytesVector one && others instanceof BytesVector other) {
            return constant == null
                    ? ComparisonLoops.text(one, other, passing, rows)
                    : ComparisonLoops.text(one, other.data(), other.starts()[0], other.lengths()[0], passing, rows);
        }
        return pickBoxed(values, second.flat(), passing, rows);
    }

    private static int pickBoxed(Vector left, Vector right, int passing, int[] rows) {
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            rows[count] = i;
            count += ComparisonLoops.passes(passing, Integer.signum(compare(left.get(i), right.get(i))));
        }
        return count;
    }

    /** A vector of the one value that all rows have, unless they are null. */
    private static @Nullable Vector constantIn(Vector values) {
        return values instanceof DictionaryVector coded && coded.dictionary().size() == 1 ? coded.dictionary() : null;
    }
}
