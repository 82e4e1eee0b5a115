package trotter.formats.text.delimited;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.Destination;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.format.StoreFormat;
import trotter.formats.schema.SchemaFile;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.formats.text.check.Header;
import trotter.formats.text.check.HeaderTypes;
import trotter.formats.text.check.StoredSchemas;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** Delimited text with no quoting: the default loader and storer. */
public final class PigStorage implements LoadFormat, StoreFormat {
    private static final long serialVersionUID = 1;
    private static final List<String> OPTIONS = List.of(
            "-schema", "-noschema", "-header", "-tagFile", "-tagPath", "-tagsource", "-overwrite", Encoding.OPTION);

    private final Dialect dialect;
    private final Set<String> options = new HashSet<>();
    private boolean overwrites;

    public PigStorage(List<String> arguments) {
        FormatArguments.atMost(2, arguments, "PigStorage('delimiter', '-option -option')");
        String[] words = arguments.size() < 2 ? new String[0] : arguments.get(1).split(" ", -1);
        String latest = "";
        String encoding = "";
        for (String word : words) {
            if (word.startsWith("-")) {
                latest = word.startsWith("--") ? word.substring(1) : word;
                if (!OPTIONS.contains(latest)) {
                    throw FormatArguments.unknown("an option of PigStorage", word, OPTIONS);
                }
                options.add(latest);
            } else if (latest.equals("-overwrite") && word.equalsIgnoreCase("true")) {
                overwrites = true;
            } else if (latest.equals(Encoding.OPTION)) {
                encoding += word;
            }
        }
        Dialect.Tag tag = options.contains("-tagFile") || options.contains("-tagsource")
                ? Dialect.Tag.FILE
                : options.contains("-tagPath") ? Dialect.Tag.PATH : Dialect.Tag.NONE;
        dialect = new Dialect(
                Dialect.Style.PLAIN,
                arguments.isEmpty() ? Delimiter.TAB : Delimiter.parse(arguments.get(0)),
                options.contains("-header"),
                tag,
                options.contains(Encoding.OPTION) ? Encoding.named(encoding) : Encoding.UNDECLARED);
    }

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        DataFile schemaFile = options.contains("-noschema") ? null : input.companion(SchemaFile.NAME);
        if (schemaFile != null) {
            return LoadSchemas.merge(tagged(SchemaFile.read(schemaFile)), declared, "'" + schemaFile + "'");
        } else if (dialect.header() && !declared.known()) {
            return input.first(true) == null
                    ? declared
                    : tagged(Header.schema(input.firstFew(HeaderTypes.SAMPLED_FILES), dialect, settings));
        }
        return declared;
    }

    /** Whether the input's {@code .pig_schema} is not that of the rows which will replace it. */
    @Override
    public boolean misreads(InputFiles input, Schema fresh) {
        DataFile schemaFile = ignoresSchema() ? null : input.companion(SchemaFile.NAME);
        return schemaFile != null && !SchemaFile.read(schemaFile).toString().equals(fresh.toString());
    }

    /** The one byte that Apache Pig's API makes of a delimiter. */
    public static byte parseDelimiter(String written) {
        return Delimiter.parse(written).lowByte();
    }

    /** The delimiter as it is stored. */
    public byte[] delimiter() {
        return dialect.delimiter().bytes();
    }

    /** For code that is handed one line at a time. */
    public LineDecoder lineDecoder() {
        return new LineDecoder(dialect);
    }

    public boolean ignoresSchema() {
        return options.contains("-noschema");
    }

    /** What is put before each row of a file, or null if nothing is. */
    public @Nullable String tag(String name, String uri) {
        return switch (dialect.tag()) {
            case NONE -> null;
            case FILE -> name;
            case PATH -> uri;
        };
    }

    /** A stored schema with the tag's field, if there is one. */
    public Schema tagged(Schema stored) {
        if (dialect.tag() == Dialect.Tag.NONE || !stored.known()) {
            return stored;
        }
        List<Field> fields = new ArrayList<>(stored.fields());
        fields.add(
                0,
                new Field(
                        dialect.tag() == Dialect.Tag.FILE ? "INPUT_FILE_NAME" : "INPUT_FILE_PATH",
                        SimpleType.CHARARRAY));
        return Schema.of(fields);
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        List<DataFile> files = input.all();
        DataFile schemaFile = ignoresSchema() ? null : input.companion(SchemaFile.NAME);
        if (storesSchema() && schemaFile == null) {
            throw Diagnostic.error("'-schema' needs a " + SchemaFile.NAME + " file, and the input has none", null)
                    .withLabel("store the data with '-schema', or leave the option out and use AS")
                    .exception();
        }
        return new DelimitedLoader(
                files,
                dialect,
                settings,
                ignoresSchema() ? null : StoredSchemas.of(files, schemaFile),
                dialect.header() && schemaFile == null);
    }

    @Override
    public boolean storesSchema() {
        return options.contains("-schema") && !options.contains("-noschema");
    }

    @Override
    public void check(Schema schema) {
        dialect.encoding().checkStored();
        if (dialect.header() && !schema.known()) {
            throw Diagnostic.error("'-header' needs the names of the fields, and this relation has no schema", null)
                    .withLabel("name the fields with AS")
                    .exception();
        }
    }

    public boolean overwrites() {
        return overwrites;
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        return new DelimitedWriter(destination, part, dialect, task);
    }

    @Override
    public void finish(Destination destination) throws IOException {
        if (storesSchema() && destination.schema().known()) {
            SchemaFile.write(destination, dialect.delimiter().bytes());
        }
    }

    @Override
    public boolean partsCanShareHeader() {
        return true;
    }

    @Override
    public boolean partsCanBeJoined() {
        return !dialect.header();
    }
}
