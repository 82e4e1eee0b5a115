package trotter.compat.function;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataReaderWriter;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;
import trotter.engine.function.SlicedAccumulator;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.source.ScriptException;
import trotter.language.value.Bytes;

/**
 * The partial results of a user's algebraic function, group by group. They are kept as bytes, because a stage may reuse
 * its tuple, and may put values in it that only the API has a type for.
 */
final class AlgebraicAccumulator implements SlicedAccumulator {
    /** A group's partial results are merged once there are this many, and they have doubled in size since the last time. */
    private static final int MERGE_AT = 64;

    private static final int GROUP_BYTES = 128;

    private final AlgebraicStages stages;
    private final List<@Nullable GroupPartials> groups = new ArrayList<>();
    private long bytes;
    private int row;

    AlgebraicAccumulator(AlgebraicStages stages) {
        this.stages = stages;
    }

    @Override
    public void add(Batch rows, int[] numbers, int groupCount) {
        try {
            stages.call().run(() -> {
                for (row = 0; row < rows.size(); row++) {
                    Tuple partial = stages.start(stages.arguments(rows, row));
                    group(numbers[row]).add(partial);
                }
                return this;
            });
        } catch (ScriptException failure) {
            Batch single = rows.slice(row, row + 1);
            throw stages.call()
                    .withArguments(
                            failure,
                            stages.call().function().parameters().size() == 1
                                    ? Batch.of(1, BagVector.consecutive(1, single, new int[] {1}, null))
                                    : single,
                            0);
        }
    }

    @Override
    public void merge(Vector states, int[] numbers, int groupCount) {
        stages.call().run(() -> {
            for (int i = 0; i < states.size(); i++) {
                if (states.get(i) instanceof Bytes state) {
                    group(numbers[i]).add(state.array());
                }
            }
            return this;
        });
    }

    @Override
    public Vector states(int[] numbers, long mostBytes) {
        return stages.call().run(() -> {
            VectorBuilder states = new VectorBuilder(numbers.length);
            for (int i = 0; i < numbers.length && (i == 0 || states.bytes() <= mostBytes); i++) {
                GroupPartials group = take(numbers[i]);
                if (group != null) {
                    group.mergeAll();
                }
                states.add(group == null ? null : new Bytes(group.toByteArray()));
            }
            return states.build();
        });
    }

    @Override
    public Vector results(int[] numbers, long mostBytes) {
        return stages.call().run(() -> {
            VectorBuilder results = new VectorBuilder(numbers.length);
            for (int i = 0; i < numbers.length && (i == 0 || results.bytes() <= mostBytes); i++) {
                GroupPartials group = take(numbers[i]);
                results.add(PigValues.toEngine(group == null ? stages.ofEmptyBag() : stages.finish(group.read())));
            }
            return results.build();
        });
    }

    @Override
    public long bytes() {
        return bytes;
    }

    private GroupPartials group(int number) {
        while (groups.size() <= number) {
            groups.add(null);
        }
        GroupPartials group = groups.get(number);
        if (group == null) {
            group = new GroupPartials();
            groups.set(number, group);
            bytes += GROUP_BYTES;
        }
        return group;
    }

    private @Nullable GroupPartials take(int number) {
        return number < groups.size() ? groups.set(number, null) : null;
    }

    /** One group's partial results, one after another. */
    private final class GroupPartials extends ByteArrayOutputStream {
        private int partials;
        private int mergedBytes;
        private int accounted;

        void add(@Nullable Tuple partial) throws IOException {
            DataReaderWriter.writeDatum(new DataOutputStream(this), partial);
            added();
        }

        void add(byte[] partial) throws IOException {
            writeBytes(partial);
            added();
        }

        void mergeAll() throws IOException {
            Tuple merged = stages.merge(read());
            reset();
            DataReaderWriter.writeDatum(new DataOutputStream(this), merged);
            partials = 1;
            mergedBytes = count;
        }

        DataBag read() throws IOException {
            DataInput in = new DataInputStream(new ByteArrayInputStream(buf, 0, count));
            List<Tuple> all = new ArrayList<>(partials);
            for (int i = 0; i < partials; i++) {
                if (DataReaderWriter.readDatum(in) instanceof Tuple partial) {
                    all.add(partial);
                }
            }
            return new DefaultDataBag(all);
        }

        private void added() throws IOException {
            if (++partials >= MERGE_AT && count / 2 >= mergedBytes) {
                mergeAll();
            }
            bytes += buf.length - accounted;
            accounted = buf.length;
        }
    }
}
