package trotter.formats.text.csv;

import java.util.List;
import trotter.engine.io.Loader;
import trotter.formats.file.InputFiles;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.formats.text.delimited.DelimitedLoader;
import trotter.language.setting.Settings;

/** Piggybank's loader of comma-separated lines with quotes. */
public final class CsvLoader implements LoadFormat {
    private static final long serialVersionUID = 1;

    private final Dialect dialect;

    public CsvLoader(List<String> arguments) {
        FormatArguments.atMost(0, Encoding.without(arguments), "CSVLoader(), or CSVExcelStorage to name a delimiter");
        dialect = Dialect.of(Dialect.Style.CSV, Delimiter.COMMA).withEncoding(Encoding.in(arguments));
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        return new DelimitedLoader(input.all(), dialect, settings);
    }
}
