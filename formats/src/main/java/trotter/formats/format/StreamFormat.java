package trotter.formats.format;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.language.source.Span;
import trotter.language.type.Caster;
import trotter.language.type.Schema;

/** How rows become the lines that a STREAM command reads, and how its lines become rows. */
public interface StreamFormat extends Serializable {
    /** Fails if it cannot serve in INPUT. */
    default void checkInput() {}

    /** Fails if it cannot serve in OUTPUT, and otherwise tells how the bytes of its fields are cast. */
    default Caster checkOutput() {
        return Caster.TEXT;
    }

    /** What adds rows, with their line ends, to a buffer. For a huge batch, that buffer empties as it fills. */
    BiConsumer<Batch, TextBuffer> printer(Schema schema, Span span, TaskContext task);

    LineParser parser(Span span, TaskContext task);

    /** Reads whole lines. */
    interface LineParser {
        /** Hands on the rows of a chunk, and returns false if no more are wanted. */
        boolean parse(LineChunk lines, Predicate<Batch> next);
    }

    /** Whole lines in an array that never changes, with room after them to read whole words. */
    @SuppressWarnings("ArrayRecordComponent")
    record LineChunk(byte[] data, int from, int to) {}
}
