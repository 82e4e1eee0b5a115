package trotter.formats.text.json;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.schema.SchemaFile;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.RecordChunks;
import trotter.formats.text.TextFile;
import trotter.formats.text.check.StoredSchemas;
import trotter.language.plan.Load;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** One JSON object on each line, read by a schema from the argument, from {@code .pig_schema} or from AS. */
public final class JsonLoader implements LoadFormat {
    private static final long serialVersionUID = 1;

    private final Schema given;
    private final Encoding encoding;

    public JsonLoader(List<String> arguments, Function<String, Schema> schemaParser) {
        List<String> schema = Encoding.without(arguments);
        FormatArguments.atMost(1, schema, "JsonLoader('id:int, name:chararray')");
        given = schema.isEmpty() || schema.get(0).isBlank() ? Schema.UNKNOWN : schemaParser.apply(schema.get(0));
        encoding = Encoding.in(arguments).orUtf8();
    }

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        Schema schema = LoadSchemas.merge(members(input), declared, "JsonLoader's schema");
        if (!schema.known()) {
            // If the input is missing, report that and not the missing schema.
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
        List<DataFile> files = input.all();
        StoredSchemas stored = given.known() ? null : StoredSchemas.of(files, input.companion(SchemaFile.NAME));
        if (stored != null) {
            stored.others().replaceAll((folder, own) -> byName(own, stored.first()));
        }
        return new JsonFileLoader(files, members(input), stored, Set.of(), Dialect.lines(encoding), settings);
    }

    /** A stored schema's fields in the places where the LOAD has their names; as it is if it has none of those names. */
    private static Schema byName(Schema own, Schema loaded) {
        JsonType names = new JsonType(new TupleType(own));
        JsonType wanted = new JsonType(new TupleType(loaded));
        List<Field> fields = new ArrayList<>(loaded.fields());
        boolean anyFound = false;
        for (int i = 0; i < fields.size(); i++) {
            int found = names.find(wanted.name(i));
            if (found >= 0) {
                anyFound = true;
                Type type = own.typeAt(found);
                Schema inner = byName(type.inner(), loaded.typeAt(i).inner());
                fields.set(
                        i,
                        new Field(
                                fields.get(i).name(),
                                type instanceof TupleType
                                        ? new TupleType(inner)
                                        : type instanceof BagType ? new BagType(inner) : type));
            }
        }
        return anyFound ? Schema.of(fields) : own;
    }

    private static final class JsonFileLoader extends FileLoader {
        private static final long serialVersionUID = 1;

        private final transient List<DataFile> files;
        private final Schema members;
        private final @Nullable StoredSchemas stored;
        private final Set<String> positional;
        private final Dialect dialect;
        private final Settings settings;

        JsonFileLoader(
                List<DataFile> files,
                Schema members,
                @Nullable StoredSchemas stored,
                Set<String> positional,
                Dialect dialect,
                Settings settings) {
            super(files);
            this.files = files;
            this.members = members;
            this.stored = stored;
            this.positional = positional;
            this.dialect = dialect;
            this.settings = settings;
        }

        /** Decides between names and positions here, before the input is split, so that every task does the same. */
        @Override
        public Loader pushDown(Load load) {
            JsonLayoutDetector detector = new JsonLayoutDetector(membersOf(load));
            for (int i = 0; i < files.size() && detector.wantsMore(); i++) {
                sample(files.get(i), detector);
            }
            return new JsonFileLoader(files, members, stored, detector.positional(), dialect, settings);
        }

        private void sample(DataFile data, JsonLayoutDetector detector) {
            detector.addFile();
            TextFile file = text(data);
            FieldIndex lines = file.newIndex();
            try (RecordChunks chunks = file.chunks(FilePiece.whole(data))) {
                while (detector.wantsMore() && chunks.next()) {
                    lines.scan(chunks);
                    for (int row = 0; row < lines.rows() && detector.wantsMore(); row++) {
                        detector.add(lines.data, lines.start(row), lines.length(row));
                    }
                }
            } catch (IOException | ScriptException reportedWhenRead) {
                // A task reports it, so that only the STOREs that read this input fail.
            }
        }

        private Schema membersOf(Load load) {
            return members.size() == load.schema().size() ? members : load.schema();
        }

        private TextFile text(DataFile file) {
            return new TextFile(file, dialect, settings);
        }

        @Override
        protected List<FilePiece> pieces(DataFile file, long targetBytes) throws IOException {
            return text(file).pieces(targetBytes);
        }

        @Override
        protected boolean startsAnywhere(DataFile file) {
            return text(file).startsAnywhere();
        }

        @Override
        protected PieceReader open(FilePiece piece, Load load, TaskContext task) throws IOException {
            TextFile file = text(piece.file());
            if (stored != null && piece.start() == 0) {
                stored.check(
                        piece.file(),
                        new FieldsRead(membersOf(load), load.requiredColumns(), 0),
                        new DataErrors(file, load.id(), load.label().span(), task.warnings()));
            }
            return new JsonReader(file, piece, membersOf(load), positional, load, task);
        }
    }
}
