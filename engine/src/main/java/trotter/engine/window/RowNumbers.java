package trotter.engine.window;

import java.util.function.Function;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.plan.WindowCall;
import trotter.language.type.Kind;

/** ROW_NUMBER, RANK and DENSE_RANK. */
final class RowNumbers implements WindowFunction {
    private final WindowCall.Numbering numbering;
    private long last;

    RowNumbers(WindowCall.Numbering numbering) {
        this.numbering = numbering;
    }

    @Override
    public Function<Page, Vector> over(Partitions partitions) {
        return this::numbers;
    }

    private Vector numbers(Page page) {
        long[] numbers = new long[page.size()];
        for (int row = 0; row < numbers.length; row++) {
            long position = page.first() + row;
            long before = position - page.partitionStarts()[row];
            if (numbering == WindowCall.Numbering.ROW_NUMBER || page.peerStarts()[row] == position) {
                last = 1 + (numbering == WindowCall.Numbering.DENSE_RANK && before > 0 ? last : before);
            }
            numbers[row] = last;
        }
        return new NumberVector(Kind.LONG, numbers.length, numbers, null);
    }
}
