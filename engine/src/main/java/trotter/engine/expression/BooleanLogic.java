package trotter.engine.expression;

import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;

/** Three-valued logic on columns. */
final class BooleanLogic {
    private BooleanLogic() {}
    /** The column as booleans, in which any other value is null. */
    static NumberVector of(Vector values) {
        if (values instanceof NumberVector truths && truths.kind() == Kind.BOOLEAN) {
            return truths;
        }
        NumberBuilder truths = new NumberBuilder(Kind.BOOLEAN, values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof Boolean truth) {
                truths.addLong(truth ? 1 : 0);
            } else {
                truths.addNull();
            }
        }
        return truths.build();
    }

    static NumberVector not(Vector operand) {
        NumberVector truths = of(operand);
        long[] values = truths.values();
        long[] result = new long[truths.size()];
        for (int i = 0; i < result.length; i++) {
            result[i] = values[i] ^ 1;
        }
        return new NumberVector(Kind.BOOLEAN, result.length, result, truths.nulls());
    }

    static NumberVector isNull(Vector values) {
        long[] result = new long[values.size()];
        boolean[] nulls = Nulls.of(values);
        if (nulls != null) {
            for (int i = 0; i < result.length; i++) {
                result[i] = nulls[i] ? 1 : 0;
            }
        }
        return new NumberVector(Kind.BOOLEAN, result.length, result, null);
    }
}
