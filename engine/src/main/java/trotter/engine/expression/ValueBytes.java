package trotter.engine.expression;

import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.LazyVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.value.Tuple;

/** Measures what an expression has computed, without loading any lazy column. Such a column is a part of the input. */
final class ValueBytes {
    private ValueBytes() {}

    /** About how many bytes a copy of the values would take. */
    static long of(Vector values) {
        if (values instanceof LazyVector) {
            return 0;
        } else if (values instanceof TupleVector tuples) {
            return of(tuples.fields());
        } else if (values instanceof BagVector bags
                && Rows.sum(bags.lengths(), bags.size()) == bags.rows().size()) {
            return of(bags.rows());
        } else if (values instanceof DictionaryVector coded && coded.dictionary() instanceof FixedPointVector) {
            return (long) Long.BYTES * coded.size();
        }
        return values instanceof ObjectVector boxes ? ofBoxes(boxes) : values.bytes();
    }

    private static long of(Batch rows) {
        long bytes = 0;
        for (int i = 0; i < rows.columnCount(); i++) {
            bytes += of(rows.encoded(i));
        }
        return bytes;
    }

    /** Bags on disk count, so that the next slice's may fit in memory. Tuples count as columns, padded to the widest. */
    private static long ofBoxes(ObjectVector boxes) {
        long bytes = 0;
        long widest = 0;
        for (int row = 0; row < boxes.size(); row++) {
            Object value = boxes.get(row);
            bytes += value instanceof LargeBag bag ? bag.bytes() : ObjectVector.bytesOf(value);
            widest = value instanceof Tuple tuple ? Math.max(widest, tuple.size()) : widest;
        }
        return Math.max(bytes, widest * boxes.size() * Long.BYTES);
    }
}
