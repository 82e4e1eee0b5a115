package trotter.compat.function;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.pig.Accumulator;
import org.apache.pig.EvalFunc;
import org.apache.pig.IteratingAccumulatorEvalFunc;
import org.apache.pig.TerminatingAccumulator;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;
import trotter.engine.vector.Batch;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.value.Bag;

/** Feeds an accumulator its bag in slices. */
final class AccumulatorFeeder implements JavaKernel.RowCall {
    private final EvalFunc<?> function;
    private final Accumulator<?> accumulator;
    private final int sliceRows;
    private boolean started;

    AccumulatorFeeder(EvalFunc<?> function, Accumulator<?> accumulator, Settings settings) {
        this.function = function;
        this.accumulator = accumulator;
        // An IteratingAccumulatorEvalFunc keeps every slice until the end, so slicing would save nothing.
        sliceRows = function instanceof IteratingAccumulatorEvalFunc
                ? Integer.MAX_VALUE
                : (int) Math.max(1, Math.min(Integer.MAX_VALUE, settings.number(Setting.ACCUMULATOR_ROWS)));
    }

    @Override
    public @Nullable Object apply(Batch arguments, int row) throws IOException {
        Tuple whole = PigValues.row(arguments, row);
        List<Integer> bags = new ArrayList<>(1);
        for (int i = 0; i < whole.size(); i++) {
            if (whole.get(i) instanceof DataBag) {
                bags.add(i);
            }
        }
        if (bags.isEmpty()) {
            return PigValues.toEngine(function.exec(whole));
        }
        if (!started) {
            started = true;
            accumulator.cleanup();
        }
        // Slice only a lone bag. With several, the function may need one of them whole to look rows up in.
        if (bags.size() == 1
                && whole.get(bags.get(0)) instanceof DataBag bag
                && bag.size() > sliceRows
                && sliceRows < Integer.MAX_VALUE) {
            inSlices(arguments, row, bags.get(0), (Bag) Objects.requireNonNull(PigValues.toEngine(bag)));
        } else {
            accumulator.accumulate(whole);
        }
        Object result = PigValues.toEngine(accumulator.getValue());
        accumulator.cleanup();
        return result;
    }

    private void inSlices(Batch arguments, int row, int position, Bag bag) throws IOException {
        Iterator<trotter.language.value.Tuple> rows = bag.iterator();
        do {
            List<Tuple> slice = new ArrayList<>();
            while (slice.size() < sliceRows && rows.hasNext()) {
                slice.add(PigValues.toPig(rows.next()));
            }
            Tuple input = PigValues.row(arguments, row);
            input.set(position, new DefaultDataBag(slice));
            accumulator.accumulate(input);
        } while (rows.hasNext()
                && !(accumulator instanceof TerminatingAccumulator<?> terminating && terminating.isFinished()));
    }
}
