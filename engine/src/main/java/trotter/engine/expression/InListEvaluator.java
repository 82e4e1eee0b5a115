package trotter.engine.expression;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import trotter.engine.key.KeyTable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.Nulls;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.expression.Constant;
import trotter.language.type.Kind;
import trotter.language.value.Values;

/** IN over constants, by hashing. */
final class InListEvaluator {
    private final List<Object> values = new ArrayList<>();
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final boolean listsNull;
    private final KeyTable.Finder finder;

    InListEvaluator(List<Constant> constants) {
        for (Constant constant : constants) {
            if (constant.value() != null) {
                values.add(constant.value());
                kinds.add(Values.kindOf(constant.value()));
            }
        }
        int size = values.size();
        listsNull = size < constants.size();
        KeyTable table = new KeyTable();
        table.add(Batch.of(size, VectorBuilder.of(values.toArray())));
        finder = table.finder();
    }

    Vector test(Vector operand) {
        int[] places = new int[operand.size()];
        finder.find(Batch.of(places.length, operand), places);
        long[] found = new long[places.length];
        for (int i = 0; i < found.length; i++) {
            found[i] = ~(long) places[i] >>> 63;
        }
        boolean alike = (operand instanceof NumberVector numbers && isOnlyKind(numbers.kind()))
                || (operand instanceof FixedPointVector fixed
                        && isOnlyKind(fixed.unit().kind()))
                || (operand instanceof BytesVector text && isOnlyKind(text.kind()));
        if (!alike) {
            findOtherKinds(operand, found);
        }
        boolean[] nulls = Nulls.of(operand);
        if (listsNull) {
            nulls = new boolean[found.length];
            for (int i = 0; i < found.length; i++) {
                nulls[i] = found[i] == 0;
            }
        }
        return new NumberVector(Kind.BOOLEAN, found.length, found, nulls);
    }

    private boolean isOnlyKind(Kind kind) {
        return kinds.size() == 1 && kinds.contains(kind);
    }
    /**
     * Compares values of an unexpected kind one by one, since they hash differently from the constants that they equal.
     */
    private void findOtherKinds(Vector operand, long[] found) {
        for (int row = 0; row < found.length; row++) {
            Object value = operand.get(row);
            if (value != null && !isOnlyKind(Values.kindOf(value))) {
                for (Object listed : values) {
                    found[row] |= ComparisonEvaluator.compare(value, listed) == 0 ? 1 : 0;
                }
            }
        }
    }
}
