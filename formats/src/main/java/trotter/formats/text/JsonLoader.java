package trotter.formats.text;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.Arguments;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.Schemas;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Schema;

/** One JSON object on each line, read by a schema from the argument, from {@code .pig_schema} or from AS. */
public final class JsonLoader implements LoadFormat {
    private static final long serialVersionUID = 1;

    private final Schema given;

    public JsonLoader(List<String> arguments, Function<String, Schema> schemaParser) {
        Arguments.atMost(1, arguments, "JsonLoader('id:int, name:chararray')");
        given = arguments.isEmpty() ? Schema.UNKNOWN : schemaParser.apply(arguments.get(0));
    }

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        Schema schema = Schemas.merge(members(input), declared, "JsonLoader's schema");
        if (!schema.known()) {
            // A missing input is the likelier mistake.
            input.first(true);
            throw Diagnostic.error("JsonLoader needs a schema, and the input has no " + SchemaFile.NAME, null)
                    .withLabel("name the members to read: JsonLoader('id:int, name:chararray')")
                    .exception();
        }
        return schema;
    }

    private Schema members(InputFiles input) {
        DataFile schemaFile = given.known() ? null : input.companion(SchemaFile.NAME);
        return schemaFile == null ? given : SchemaFile.read(schemaFile);
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        return new Lines(input.all(), members(input), settings);
    }

    private static final class Lines extends FileLoader {
        private static final long serialVersionUID = 1;

        private final Schema members;
        private final Settings settings;

        Lines(List<DataFile> files, Schema members, Settings settings) {
            super(files);
            this.members = members;
            this.settings = settings;
        }

        @Override
        protected List<FilePiece> pieces(DataFile file, long targetBytes) throws IOException {
            return new TextFile(file, Dialect.WHOLE_LINES, settings).pieces(targetBytes);
        }

        @Override
        protected boolean startsAnywhere(DataFile file) {
            return new TextFile(file, Dialect.WHOLE_LINES, settings).startsAnywhere();
        }

        @Override
        protected PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException {
            return new JsonReader(
                    new TextFile(piece.file(), Dialect.WHOLE_LINES, settings),
                    piece,
                    members.size() == load.schema().size() ? members : load.schema(),
                    load,
                    task);
        }
    }
}
