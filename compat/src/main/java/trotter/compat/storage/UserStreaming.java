package trotter.compat.storage;

import java.io.IOException;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.pig.PigStreamingBase;
import org.apache.pig.PigToStream;
import org.apache.pig.StreamToPig;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.WritableByteArray;
import trotter.compat.code.UserCode;
import trotter.compat.code.UserCodeContext;
import trotter.compat.value.PigValues;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.BytesVector;
import trotter.formats.format.StreamFormat;
import trotter.formats.text.delimited.PigStreaming;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.source.Span;
import trotter.language.type.Caster;
import trotter.language.type.Schema;

/** Runs a user's PigToStream or StreamToPig. */
public record UserStreaming(UserCode code, FunctionSpec spec, Settings settings) implements StreamFormat {
    @Override
    public void checkInput() {
        code.planning(settings).instantiate(spec, PigToStream.class);
    }

    @Override
    public Caster checkOutput() {
        UserCodeContext context = code.planning(settings);
        return UserCaster.of(context, spec, context.instantiate(spec, StreamToPig.class)::getLoadCaster);
    }

    @Override
    public BiConsumer<Batch, TextBuffer> printer(Schema schema, Span span, TaskContext task) {
        UserCodeContext context = code.lease(task);
        PigToStream serialiser = context.instantiate(spec, PigToStream.class);
        return (rows, text) -> context.run(spec.name(), span, () -> {
            for (int row = 0; row < rows.size(); row++) {
                Tuple tuple = PigValues.row(rows, row);
                if (serialiser instanceof PigStreamingBase direct) {
                    WritableByteArray line = direct.serializeToBytes(tuple);
                    text.append(line.getData(), 0, line.getLength());
                } else {
                    byte[] line = serialiser.serialize(tuple);
                    text.append(line, 0, line.length);
                }
            }
        });
    }

    @Override
    public LineParser parser(Span span, TaskContext task) {
        UserCodeContext context = code.lease(task);
        StreamToPig deserialiser = context.instantiate(spec, StreamToPig.class);
        LineParser splitter = PigStreaming.WHOLE_LINES.parser(span, task);
        return (lines, next) -> splitter.parse(lines, batch -> {
            PrimitiveIterator.OfInt left = IntStream.range(0, batch.size()).iterator();
            boolean wanted = true;
            while (wanted && left.hasNext()) {
                Batch rows = context.call(
                        spec.name(),
                        span,
                        () -> rows(deserialiser, (BytesVector) batch.column(0), left, task.batchBytes()));
                wanted = rows.size() == 0 || next.test(rows);
            }
            return wanted;
        });
    }

    /** The rows of as many of the lines that are left as fit in a batch. */
    private static Batch rows(StreamToPig deserialiser, BytesVector lines, PrimitiveIterator.OfInt left, long mostBytes)
            throws IOException {
        BatchBuilder rows = new BatchBuilder();
        while (left.hasNext() && rows.bytes() <= mostBytes) {
            int i = left.nextInt();
            int start = lines.starts()[i];
            Tuple row = deserialiser.deserialize(Arrays.copyOfRange(lines.data(), start, start + lines.lengths()[i]));
            if (row != null) {
                rows.add(PigValues.toEngine(row));
            }
        }
        return rows.build();
    }
}
