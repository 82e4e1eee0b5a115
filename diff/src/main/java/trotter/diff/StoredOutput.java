package trotter.diff;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import trotter.formats.Connectors;
import trotter.formats.compression.Codec;
import trotter.formats.connector.TableSource;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.formats.format.FileLoader;
import trotter.formats.schema.SchemaFile;
import trotter.formats.text.Delimiter;
import trotter.language.catalog.Location;
import trotter.language.parser.Syntax;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.RequiredColumns;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Schema;
import trotter.session.state.SessionContext;

/** One of the two outputs: its files, and what they tell of its format. */
final class StoredOutput {
    private static final int SAMPLE_BYTES = 8192;

    /** In order of how seldom they are data. */
    private static final String DELIMITERS = "\t\1|;,";

    private final DiffOptions.Side side;
    private final SessionContext context;
    private final Location location;
    private final InputFiles input;
    private final List<DataFile> files;

    /** The first file that has any content, if there is one, and how that starts. */
    private @Nullable DataFile sampled;

    private String start = "";

    StoredOutput(DiffOptions.Side side, SessionContext context) {
        this.side = side;
        this.context = context;
        // A name that exists means itself, whatever commas and wildcards it has.
        Place place = context.place(side.location());
        location = new Location(
                place.find() == null ? side.location() : InputFiles.literal(place.fullName()), context.folder());
        input = new InputFiles(location, context.fileSystems());
        files = input.all();
        for (int i = 0; i < files.size() && sampled == null; i++) {
            start = start(files.get(i));
            sampled = start.isEmpty() ? null : files.get(i);
        }
    }

    private static String start(DataFile file) {
        try (InputStream content = Codec.open(file)) {
            return new String(content.readNBytes(SAMPLE_BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    DiffOptions.Side side() {
        return side;
    }

    List<DataFile> files() {
        return files;
    }

    /** The folders between the location and a file. They may be partition keys, which are data. */
    String folderOf(DataFile file) {
        String folder = file.place().parent().path();
        int root = input.root(file).path().length();
        return folder.length() > root ? folder.substring(root + 1) + "/" : "";
    }

    /** Empty if it is not named, and the output has no content. */
    Optional<StoredFormat> format() {
        return Optional.ofNullable(side.format())
                .or(() -> Optional.ofNullable(sampled)
                        .map(file -> StoredFormat.of(start, file.place().path())));
    }

    /**
     * With one character for each byte. If it is not named, it is one of the usual ones that the first line has. Data may
     * hold those too, so the one that most lines have is taken.
     *
     * @param schema the fields, if either output has stored them. A single one has no delimiter
     */
    Optional<String> delimiter(StoredFormat format, Schema schema) {
        if (side.delimiter() != null) {
            byte[] bytes = Delimiter.parse(side.delimiter()).bytes();
            return Optional.of(CanonicalText.of(bytes, 0, bytes.length));
        } else if (!format.isDelimited() || start.isEmpty() || (schema.known() && schema.size() == 1)) {
            return Optional.empty();
        }
        // The sample may end anywhere in its last line.
        int end = start.lastIndexOf('\n');
        List<String> lines = (end > 0 ? start.substring(0, end) : start)
                .lines()
                .map(line -> outsideBrackets(line.replaceAll("\"[^\"]*\"?", "")))
                .toList();
        return DELIMITERS
                .chars()
                .mapToObj(Character::toString)
                .filter(lines.get(0)::contains)
                .max(Comparator.comparingLong(delimiter ->
                        lines.stream().filter(line -> line.contains(delimiter)).count()));
    }

    /** The sample may end inside a bag, so a bracket need not be closed. */
    private static String outsideBrackets(String line) {
        StringBuilder outside = new StringBuilder();
        int depth = 0;
        for (int at = 0; at < line.length(); at++) {
            char next = line.charAt(at);
            depth = Math.max(0, depth + ("([{".indexOf(next) >= 0 ? 1 : ")]}".indexOf(next) >= 0 ? -1 : 0));
            // A tab is never a part of a bag's text, so it counts after a stray bracket too.
            if (depth == 0 || next < ' ') {
                outside.append(next);
            }
        }
        return outside.toString();
    }

    /** The LOAD that reads its files, and the loader for that. */
    record Opened(Load load, FileLoader loader) {}

    /** Null if it has no content. */
    @Nullable
    Opened open(int id, StoredFormat format) {
        if (sampled == null) {
            return null;
        }
        Connectors connectors =
                new Connectors(Syntax::schema, context.fileSystems(), context.streams(), () -> null, name -> false);
        TableSource source = connectors.source(format.loader(), location, context.settings());
        // BinStorage would cast every row to the types of its first.
        Schema schema = format.isLines() || format == StoredFormat.BINARY
                ? Schema.UNKNOWN
                : source.describe(Schema.UNKNOWN).schema();
        Load load = new Load(id, location, format.loader(), schema, false, RequiredColumns.WHOLE, List.of(), label());
        return new Opened(load, (FileLoader) source.open(load, context.observer()::warned));
    }

    /** What a {@code .pig_schema} beside its parts says. */
    Schema storedSchema() {
        DataFile file = input.companion(SchemaFile.NAME);
        return file == null ? Schema.UNKNOWN : SchemaFile.read(file);
    }

    Label label() {
        return new Label(
                null,
                new Span(
                        new Source("-diff", side.location()), 0, side.location().length()));
    }
}
