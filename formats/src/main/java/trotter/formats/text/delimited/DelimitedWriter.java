package trotter.formats.text.delimited;

import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.formats.compression.Codec;
import trotter.formats.format.Destination;
import trotter.formats.format.PartWriter;
import trotter.formats.schema.SchemaFile;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Dialect;
import trotter.formats.text.check.NestedPunctuation;
import trotter.language.source.Diagnostic;

/** Writes PigStorage's lines. */
final class DelimitedWriter extends PartWriter {
    private final LinePrinter printer;
    private final Warnings warnings;

    DelimitedWriter(Destination destination, String part, Dialect dialect, TaskContext task) {
        super(destination, part, Codec.ofOutput(destination.target().name(), task.settings()), task);
        warnings = task.warnings();
        printer = new LinePrinter(
                dialect.delimiter().bytes(),
                task.warnings(),
                "store " + destination.target(),
                (column, harm) -> Diagnostic.warning(
                        "a value of '" + destination.fieldName(column) + "' in '" + destination.target() + "' "
                                + harm.effect,
                        destination.span()),
                harm -> fix(harm.isLineEnd(), dialect.delimiter()));
        if (dialect.header()) {
            writeHeader(
                    SchemaFile.header(destination.schema(), dialect.delimiter().bytes()));
        }
    }

    @Override
    protected void print(Batch rows, TextBuffer bytes) {
        NestedPunctuation.check(rows, destination, warnings);
        printer.print(rows, bytes);
    }

    @Override
    protected void printHuge(Batch rows, TextBuffer bytes) {
        NestedPunctuation.check(rows, destination, warnings);
        printer.printHuge(rows, bytes);
    }

    private static String fix(boolean lineEnd, Delimiter delimiter) {
        Dialect quoted = Dialect.of(lineEnd ? Dialect.Style.EXCEL_MULTILINE : Dialect.Style.EXCEL, delimiter);
        return "PigStorage does not quote: store " + quoted.using()
                + (lineEnd ? ", or REPLACE the line ends" : ", or choose another delimiter");
    }
}
