package trotter.formats.text.json;

import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;
import trotter.formats.format.Destination;
import trotter.formats.format.PartWriter;
import trotter.language.source.Diagnostic;

/** One part of JsonStorage's output. */
final class JsonWriter extends PartWriter {
    private final JsonPrinter printer;
    private final Warnings warnings;

    /** As in Apache Pig, only Hadoop's properties compress JSON. */
    JsonWriter(Destination destination, String part, TaskContext task) {
        super(destination, part, Codec.ofHadoop(task.settings()), task);
        this.printer = new JsonPrinter(destination.schema(), this::text);
        this.warnings = task.warnings();
    }

    @Override
    protected void print(Batch rows, TextBuffer bytes) throws IOException {
        printer.print(IntStream.range(0, rows.size()).mapToObj(rows::row).toList(), new OutputStream() {
            @Override
            public void write(int oneByte) {
                bytes.append(oneByte);
            }

            @Override
            public void write(byte[] data, int from, int length) {
                bytes.append(data, from, length);
            }
        });
    }

    private String text(Object value) {
        TextBuffer text = new TextBuffer(0).appendValue(value);
        if (!Utf8.isValid(text.array(), 0, text.size())) {
            warnings.report(
                    Check.ENCODING,
                    "store " + destination.target(),
                    1,
                    () -> Diagnostic.warning(
                                    "a bytearray in '" + destination.target()
                                            + "' is not UTF-8, which is all that JSON can hold",
                                    destination.span())
                            .withNote("the value: " + Samples.quote(text.array(), 0, text.size()))
                            .withNote(
                                    "if it is text, give its loader an option such as '-encoding windows-1252'; if not, use BinStorage"));
        }
        return text.toString();
    }
}
