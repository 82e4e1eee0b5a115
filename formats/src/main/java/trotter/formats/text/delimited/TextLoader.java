package trotter.formats.text.delimited;

import java.util.List;
import java.util.Set;
import trotter.engine.io.Loader;
import trotter.formats.file.InputFiles;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Caster;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** Each line as one field. */
public final class TextLoader implements LoadFormat {
    private static final long serialVersionUID = 1;
    private static final String HELP = "load the line as a chararray and cast that, or load it with PigStorage";

    private final Dialect dialect;

    public TextLoader(List<String> arguments) {
        FormatArguments.atMost(0, Encoding.without(arguments), "TextLoader(), or PigStorage to name a delimiter");
        dialect = Dialect.lines(Encoding.in(arguments));
    }

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        Type line = declared.typeAt(0);
        if (line.kind() != Kind.CHARARRAY && line.kind() != Kind.BYTEARRAY) {
            throw Diagnostic.error("TextLoader cannot read a line as " + line, null)
                    .withLabel(HELP)
                    .exception();
        }
        return LoadSchemas.withCaster(declared, new Caster.Limited(Set.of(Kind.CHARARRAY), HELP));
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        return new DelimitedLoader(input.all(), dialect, settings);
    }
}
