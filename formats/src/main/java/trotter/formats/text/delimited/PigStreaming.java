package trotter.formats.text.delimited;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadSchemas;
import trotter.formats.format.StreamFormat;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.RecordEnds;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** Delimited lines with no quoting, as PigStorage has them: what STREAM uses unless told otherwise. */
public final class PigStreaming implements StreamFormat {
    /** Reads each line as one field, for users' own deserialisers. */
    public static final StreamFormat WHOLE_LINES = new PigStreaming(Dialect.lines(Encoding.UNDECLARED));

    private static final long serialVersionUID = 1;

    private final Dialect dialect;

    private PigStreaming(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Null if the name is another format's. */
    public static @Nullable StreamFormat of(FunctionSpec spec) {
        String name = spec.name().replace("org.apache.pig.builtin.", "");
        if (!name.equals("PigStreaming") && !name.equals("PigStorage")) {
            return null;
        }
        FormatArguments.atMost(1, spec.arguments(), "PigStreaming('delimiter')");
        Delimiter delimiter = spec.arguments().isEmpty()
                ? Delimiter.TAB
                : Delimiter.parse(spec.arguments().get(0));
        return new PigStreaming(Dialect.of(Dialect.Style.PLAIN, delimiter));
    }

    @Override
    public BiConsumer<Batch, TextBuffer> printer(Schema schema, Span span, TaskContext task) {
        LinePrinter lines = new LinePrinter(
                dialect.delimiter().bytes(),
                task.warnings(),
                "stream " + span,
                (column, harm) -> Diagnostic.warning(
                        "a value of '" + LoadSchemas.nameAt(schema, column) + "' that goes to the command "
                                + harm.effect,
                        span),
                harm -> harm.isLineEnd()
                        ? "PigStreaming does not quote: REPLACE the line ends"
                        : "PigStreaming does not quote: REPLACE the delimiter, or DEFINE the command with INPUT(stdin USING PigStreaming('|'))");
        return (rows, text) -> {
            if (rows.isHuge()) {
                lines.printHuge(rows, text);
            } else {
                lines.print(rows, text);
            }
        };
    }

    @Override
    public LineParser parser(Span span, TaskContext task) {
        FieldIndex index = dialect.newIndex();
        int batchRows = task.batchRows();
        return (lines, next) -> {
            index.scan(lines.data(), lines.from(), lines.to(), RecordEnds.LINES);
            for (int from = 0; from < index.rows(); ) {
                SchemalessBatch shape = SchemalessBatch.of(index, from, Math.min(index.rows(), from + batchRows), 0);
                Vector[] columns = new Vector[shape.columns()];
                for (int column = 0; column < columns.length; column++) {
                    columns[column] = index.column(column, from, shape.to());
                }
                if (!next.test(new Batch(shape.to() - from, columns, shape.widths()))) {
                    return false;
                }
                from = shape.to();
            }
            return true;
        };
    }
}
