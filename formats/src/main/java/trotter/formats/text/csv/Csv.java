package trotter.formats.text.csv;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.Destination;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.StoreFormat;
import trotter.formats.text.check.HeaderTypes;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** CSV with a header, whose layout, names and types a LOAD finds for itself. */
public final class Csv implements LoadFormat, StoreFormat {
    private static final long serialVersionUID = 1;

    private final CsvOptions options;

    /** One LOAD asks about the same files several times. */
    private transient @Nullable TableInference latest;

    public Csv(List<String> arguments) {
        options = new CsvOptions(arguments);
    }

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        boolean typed = declared.known();
        for (Field field : declared.fields()) {
            typed &= field.type().kind() != Kind.BYTEARRAY;
        }
        CsvTable table =
                input.first(!typed) == null ? null : infer(input, settings).table();
        return table == null ? declared : table.schema(declared);
    }

    @Override
    public List<Diagnostic> doubts(InputFiles input, Settings settings) {
        return infer(input, settings).warnings();
    }

    private TableInference infer(InputFiles input, Settings settings) {
        List<DataFile> files = input.firstFew(HeaderTypes.SAMPLED_FILES);
        TableInference inference = latest;
        if (inference == null || !inference.hasRows() || !inference.startsWith(files)) {
            inference = new TableInference(files, options, settings);
            if (!inference.hasRows() && files.size() == HeaderTypes.SAMPLED_FILES) {
                // A STORE may start with any number of parts that have only a header.
                inference = new TableInference(input.firstFew(Integer.MAX_VALUE - 1), options, settings);
            }
            latest = inference;
        }
        return inference;
    }

    @Override
    public boolean readsPartitions(InputFiles input, Schema declared) {
        return true;
    }

    /** Any new rows may have other names or types. */
    @Override
    public boolean misreads(InputFiles input, Schema written) {
        return true;
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        List<DataFile> files = input.all();
        return new CsvFiles(files, options, infer(input, settings).table(), settings);
    }

    @Override
    public void check(Schema schema) {
        options.checkStored();
        if (options.header && !schema.known()) {
            throw Diagnostic.error("a header needs the names of the fields, and this relation has no schema", null)
                    .withLabel("name the fields with AS, or store it USING Csv('-noheader')")
                    .exception();
        }
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        return new CsvTableWriter(destination, part, options, task);
    }

    @Override
    public boolean partsCanShareHeader() {
        return true;
    }

    @Override
    public boolean partsCanBeJoined() {
        return !options.header;
    }
}
