package trotter.formats.text.csv;

import java.util.List;
import java.util.Locale;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.InputFiles;
import trotter.formats.format.Destination;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.StoreFormat;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.formats.text.delimited.DelimitedLoader;
import trotter.language.setting.Settings;
import trotter.language.type.Schema;

/** Piggybank's loader and storer of CSV as spreadsheets write it. */
public final class CsvExcelStorage implements LoadFormat, StoreFormat {
    private static final long serialVersionUID = 1;

    private final Dialect dialect;
    private final String lineEnds;
    private final boolean writesHeader;

    public CsvExcelStorage(List<String> written) {
        List<String> arguments = Encoding.without(written);
        FormatArguments.atMost(4, arguments, "CSVExcelStorage(',', 'YES_MULTILINE', 'NOCHANGE', 'SKIP_INPUT_HEADER')");
        Delimiter delimiter = arguments.isEmpty() ? Delimiter.COMMA : Delimiter.parse(arguments.get(0));
        boolean multiline =
                choice(arguments, 1, "second", "NO_MULTILINE", "YES_MULTILINE").equals("YES_MULTILINE");
        lineEnds = choice(arguments, 2, "third", "NOCHANGE", "UNIX", "WINDOWS");
        String header = choice(
                arguments,
                3,
                "fourth",
                "DEFAULT",
                "SKIP_INPUT_HEADER",
                "READ_INPUT_HEADER",
                "WRITE_OUTPUT_HEADER",
                "SKIP_OUTPUT_HEADER");
        writesHeader = header.equals("WRITE_OUTPUT_HEADER");
        dialect = new Dialect(
                multiline ? Dialect.Style.EXCEL_MULTILINE : Dialect.Style.EXCEL,
                delimiter,
                header.equals("SKIP_INPUT_HEADER"),
                Dialect.Tag.NONE,
                Encoding.in(written));
    }

    /** The first choice is the default. */
    private static String choice(List<String> arguments, int position, String ordinal, String... choices) {
        String chosen = position < arguments.size() ? arguments.get(position).toUpperCase(Locale.ROOT) : choices[0];
        if (!List.of(choices).contains(chosen)) {
            throw FormatArguments.unknown(
                    "a " + ordinal + " argument of CSVExcelStorage", arguments.get(position), List.of(choices));
        }
        return chosen;
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        return new DelimitedLoader(input.all(), dialect, settings);
    }

    @Override
    public void check(Schema schema) {
        dialect.encoding().checkStored();
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        String lineEnd = switch (lineEnds) {
            case "UNIX" -> "\n";
            case "WINDOWS" -> "\r\n";
            default -> null;
        };
        return new CsvWriter(destination, part, dialect.delimiter().bytes(), lineEnd, writesHeader, task);
    }

    @Override
    public boolean partsCanBeJoined() {
        return !writesHeader;
    }
}
