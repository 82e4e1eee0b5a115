package trotter.formats.text;

import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;
import trotter.formats.format.Destination;
import trotter.formats.format.PartWriter;
import trotter.language.source.Diagnostic;

/** Writes PigStorage's lines. */
final class DelimitedWriter extends PartWriter {
    private final LinePrinter printer;

    DelimitedWriter(Destination destination, String part, Dialect dialect, TaskContext task) {
        super(destination, part, Codec.ofOutput(destination.target().name(), task.settings()));
        printer = new LinePrinter(
                dialect.delimiter(),
                task.warnings(),
                "store " + destination.target(),
                (column, harm) -> Diagnostic.warning(
                        "a value of '" + destination.fieldName(column) + "' in '" + destination.target() + "' "
                                + harm.effect,
                        destination.span()),
                harm -> fix(harm.isLineEnd(), dialect.delimiter()));
        if (dialect.header()) {
            writeHeader(SchemaFile.header(destination.schema(), dialect.delimiter()));
        }
    }

    @Override
    protected void print(Batch rows, TextBuffer bytes) {
        printer.print(rows, bytes);
    }

    @Override
    protected void printHuge(Batch rows, TextBuffer bytes) {
        printer.printHuge(rows, bytes);
    }

    private static String fix(boolean lineEnd, byte delimiter) {
        Dialect quoted = new Dialect(
                lineEnd ? Dialect.Style.EXCEL_MULTILINE : Dialect.Style.EXCEL, delimiter, false, Dialect.Tag.NONE);
        return "PigStorage does not quote: store " + quoted.using()
                + (lineEnd ? ", or REPLACE the line ends" : ", or choose another delimiter");
    }
}
