package trotter.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import trotter.engine.io.BatchReader;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Loader;
import trotter.engine.io.Split;
import trotter.engine.io.Storer;
import trotter.engine.spill.Spiller;
import trotter.engine.task.Resources;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.formats.connector.Output;
import trotter.formats.connector.TableSink;
import trotter.formats.file.FileSystems;
import trotter.formats.file.StandardStreams;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.expression.Expression;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.RequiredColumns;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.language.value.Tuple;

/** A working folder, with LOAD and STORE as a session would run them. */
public final class Folder {
    private static final Span SPAN = new Span(new Source("test.pig", "statement"), 0, 9);

    private final Path root;
    private final Connectors connectors = new Connectors(
            Folder::schema,
            new FileSystems(List.of()),
            new StandardStreams(InputStream.nullInputStream(), OutputStream.nullOutputStream(), () -> {
                throw new AssertionError("no test here uses standard streams");
            }),
            () -> null,
            name -> false);
    private Settings settings = Settings.DEFAULTS;
    private Warnings warnings = new Warnings(settings);
    private long splitBytes = 1 << 24;
    private int cores = 1;
    private RequiredColumns requiredColumns = RequiredColumns.WHOLE;
    private List<Expression> predicates = List.of();

    public Folder(Path root) {
        this.root = root;
    }

    /** Reads a schema of simple types such as {@code a:int, b}. */
    public static Schema schema(String text) {
        if (text.isEmpty()) {
            return Schema.UNKNOWN;
        }
        return Schema.of(Arrays.stream(text.split(", ", -1))
                .map(field -> (field + ":bytearray").split(":", -1))
                .map(parts -> new Field(parts[0], Type.of(Kind.valueOf(parts[1].toUpperCase(Locale.ROOT)))))
                .toList());
    }

    public static FunctionSpec using(String name, String... arguments) {
        return new FunctionSpec(name, List.of(arguments));
    }

    /** The message, label and notes as one text. */
    public static String text(Diagnostic diagnostic) {
        return diagnostic.message() + "\n" + diagnostic.label() + "\n" + String.join("\n", diagnostic.notes());
    }

    /** The text of the error that an action must end in. */
    public static String failure(Runnable action) {
        return text(Assertions.assertThrows(ScriptException.class, action::run)
                .diagnostics()
                .get(0));
    }

    public Connectors connectors() {
        return connectors;
    }

    public Location at(String written) {
        return new Location(written, root.toString());
    }

    public Folder set(String key, String value) {
        settings = settings.with(key, value);
        return this;
    }

    public Folder splitting(long bytes) {
        splitBytes = bytes;
        return this;
    }

    public Folder onCores(int count) {
        cores = count;
        return this;
    }

    public Folder hinting(Expression... conditions) {
        predicates = List.of(conditions);
        return this;
    }

    public Folder needing(RequiredColumns fields) {
        requiredColumns = fields;
        return this;
    }

    public Folder write(String name, String content) {
        return write(name, content.getBytes(StandardCharsets.UTF_8));
    }

    public Folder write(String name, byte[] content) {
        try {
            Files.createDirectories(root.resolve(name).getParent());
            Files.write(root.resolve(name), content);
            return this;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The warnings of the last LOAD or STORE. */
    public String warnings() {
        return warnings.all().stream()
                .map(warning -> warning.count() + "x " + text(warning.first()))
                .collect(Collectors.joining("\n"));
    }

    public Schema describe(String location, FunctionSpec loader, Schema declared) {
        return connectors
                .source(loader, at(location), settings)
                .describe(declared)
                .schema();
    }

    public List<String> dump(String location, FunctionSpec loader, String declared) {
        return load(location, loader, schema(declared)).stream()
                .map(ValueText::of)
                .toList();
    }

    public List<Tuple> load(String location, FunctionSpec spec, Schema declared) {
        List<Tuple> rows = new ArrayList<>();
        scan(
                location,
                spec,
                declared,
                batch -> IntStream.range(0, batch.size()).mapToObj(batch::row).forEach(rows::add));
        return rows;
    }

    public void scan(String location, FunctionSpec spec, Schema declared, Consumer<Batch> next) {
        Load load = new Load(
                1,
                at(location),
                spec,
                describe(location, spec, declared),
                declared.known(),
                requiredColumns,
                predicates,
                new Label("a", SPAN));
        Loader loader = connectors.open(load, settings, warning -> {}).pushDown(load);
        Loader shipped = copy(loader, Loader.class);
        TaskContext task = task();
        for (Split split : copy(loader.splits(splitBytes).toArray(new Split[0]), Split[].class)) {
            try (BatchReader reader = shipped.open(split, load, task)) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    assertThat(batch.size()).isBetween(1, (spec.name().contains("Parquet") ? 4 : 1) * task.batchRows());
                    next.accept(batch);
                }
            }
        }
    }

    public void store(String location, FunctionSpec storer, Schema schema, List<Tuple> rows) {
        stage(location, storer, schema, rows).commit(settings);
    }

    /** Writes an output without committing it. */
    public Output stage(String location, FunctionSpec storer, Schema schema, List<Tuple> rows) {
        Sink.Store store = new Sink.Store(at(location), storer, schema);
        TableSink sink = connectors.sink(store);
        sink.validate();
        sink.checkWritable();
        Output output = sink.begin(SPAN, read -> false);
        try (BatchWriter writer = copy(output.storer(), Storer.class).open("part-m-00000", task())) {
            for (int from = 0; from < rows.size(); from += 100) {
                writer.write(BatchBuilder.of(rows.subList(from, Math.min(rows.size(), from + 100))));
            }
            writer.finish();
        } catch (ScriptException failure) {
            output.abort();
            throw failure;
        }
        return output;
    }

    private TaskContext task() {
        warnings = new Warnings(settings);
        return new TaskContext(settings, warnings, 0, 0, 0, new Resources(), new Spiller(settings, cores));
    }

    /** What a task in another JVM would get. */
    private static <T> T copy(T value, Class<T> type) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
            out.flush();
            return type.cast(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
        } catch (IOException | ClassNotFoundException failure) {
            throw new AssertionError(failure);
        }
    }
}
