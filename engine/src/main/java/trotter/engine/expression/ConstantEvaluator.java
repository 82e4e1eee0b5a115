package trotter.engine.expression;

import java.lang.ref.WeakReference;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;

/**
 * Gives one value in every row: a simple one as a dictionary of one entry. Its arrays are filled once, and shared by all
 * batches that are no longer.
 */
final class ConstantEvaluator implements Computation {
    private final Vector value;
    private final boolean simple;

    /** Held weakly, since the constants of thousands of statements would fill a small heap. */
    private WeakReference<Filled> longest = new WeakReference<>(null);

    private record Filled(int[] zeros, Vector flat) {}

    /** Repeats the first row. */
    ConstantEvaluator(Vector values) {
        value = values.isNull(0) ? new NullVector(1) : values.gather(new int[1], 1);
        simple = !(value instanceof NullVector
                || value instanceof TupleVector
                || value instanceof BagVector
                || value instanceof MapVector);
    }

    @Override
    public Vector apply(Frame frame) {
        int size = frame.size();
        Filled filled = longest.get();
        if (filled == null || size > filled.flat().size()) {
            int[] zeros = new int[Math.max(1, size)];
            filled = new Filled(zeros, value.gather(zeros, zeros.length));
            longest = new WeakReference<>(filled);
        }
        Vector flat = head(filled.flat(), size);
        return simple ? DictionaryVector.constant(value, filled.zeros(), flat) : flat;
    }

    private static Vector head(Vector vector, int size) {
        if (vector instanceof NumberVector numbers) {
            return new NumberVector(numbers.kind(), size, numbers.values(), numbers.nulls());
        }
        if (vector instanceof FixedPointVector fixed) {
            return new FixedPointVector(fixed.unit(), (NumberVector) head(fixed.counts(), size));
        }
        if (vector instanceof BytesVector text) {
            return new BytesVector(text.kind(), size, text.data(), text.starts(), text.lengths(), text.nulls());
        }
        if (vector instanceof ObjectVector boxes) {
            return new ObjectVector(size, boxes.values());
        }
        if (vector instanceof BagVector bags) {
            return new BagVector(size, bags.rows(), bags.starts(), bags.lengths(), bags.nulls());
        }
        if (vector instanceof MapVector maps) {
            return new MapVector((BagVector) head(maps.entries(), size));
        }
        if (vector instanceof TupleVector tuples) {
            Vector[] fields = tuples.fields().columns().clone();
            for (int i = 0; i < fields.length; i++) {
                fields[i] = head(fields[i], size);
            }
            return new TupleVector(new Batch(size, fields, tuples.fields().widths()), tuples.nulls());
        }
        return new NullVector(size);
    }
}
