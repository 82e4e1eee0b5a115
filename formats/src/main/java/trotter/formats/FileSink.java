package trotter.formats;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.formats.binary.BinStorage;
import trotter.formats.connector.Locations;
import trotter.formats.connector.Output;
import trotter.formats.connector.TableSink;
import trotter.formats.file.FileSystem;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.formats.file.Staging;
import trotter.formats.file.StandardStreams;
import trotter.formats.file.Uploads;
import trotter.formats.format.CommonOptions;
import trotter.formats.format.Destination;
import trotter.formats.format.StoreFormat;
import trotter.formats.partition.PartitionBy;
import trotter.formats.text.delimited.PigStorage;
import trotter.formats.typed.TypedFormat;
import trotter.language.catalog.Location;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/** What one STORE writes in a built-in format: a folder of parts, folders of partitions, or one file. */
final class FileSink implements TableSink {
    private final StoreFormat format;
    private final CommonOptions options;
    private final Sink.Store store;
    private final FileSystems fileSystems;
    private final @Nullable StandardStreams printer;
    private final @Nullable PartitionBy partitionBy;

    /** @param printer null unless the STORE writes standard output */
    FileSink(
            StoreFormat format,
            CommonOptions options,
            Sink.Store store,
            FileSystems fileSystems,
            @Nullable StandardStreams printer) {
        this.printer = printer;
        this.format = format;
        this.options = options;
        this.store = store;
        this.fileSystems = fileSystems;
        partitionBy = store.partitionBy().isEmpty() ? null : PartitionBy.of(store.schema(), store.partitionBy());
    }

    @Override
    public void validate() {
        String single = printer == null ? "'-single' asks for one" : "standard output takes only one";
        if (isSingle() && partitionBy != null) {
            throw Diagnostic.error("PARTITION BY writes many files, but " + single, null)
                    .withLabel("STORE into a folder, or leave out PARTITION BY")
                    .exception();
        }
        if (isSingle() && format instanceof PigStorage text && text.storesSchema()) {
            throw Diagnostic.error("'-schema' writes a second file, but " + single, null)
                    .withLabel("write '-header' to keep the names of the fields")
                    .exception();
        }
        format.check(fileSchema());
        if (printer == null) {
            target();
        }
    }

    private boolean isSingle() {
        return options.single() || printer != null;
    }

    private Schema fileSchema() {
        return partitionBy == null ? store.schema() : partitionBy.others();
    }

    /** Other programs would take the output for what its name says. */
    @Override
    public List<Diagnostic> warnings() {
        String name = fileSystems
                .resolve(store.location().written(), store.location().folder())
                .name();
        String meant = switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "parquet" -> "ParquetStorer";
            case "orc" -> "OrcStorage";
            case "avro" -> "AvroStorage";
            default -> null;
        };
        String storer = store.storer().name();
        if (meant == null || name.indexOf('.') < 0 || storer.endsWith(meant)) {
            return List.of();
        }
        String written = store.location().written();
        String actual = format instanceof BinStorage || format instanceof TypedFormat
                ? "in " + storer.substring(storer.lastIndexOf('.') + 1) + "'s format"
                : "as text";
        return List.of(Diagnostic.warning("'" + written + "' is stored " + actual + ", despite its name", null)
                .withLabel("write USING " + meant + "(), or choose another name"));
    }

    @Override
    public List<Place> checkWritable() {
        if (printer != null) {
            return List.of();
        }
        Place target = target();
        fileSystems.recover(target);
        if (!options.overwrites() && target.find() != null) {
            Diagnostic taken = Output.taken(store.location());
            boolean tried = String.join(" ", store.storer().arguments()).strip().matches(".*-overwrite( +-.*)?");
            throw (tried ? taken.withNote("'-overwrite' takes effect only as '-overwrite true'") : taken).exception();
        }
        if (options.overwrites()) {
            checkReplaceable(target);
        }
        return new Locations(fileSystems).route(store.location());
    }

    /** Someone who names a folder of other files with {@code -single} means to put a file into it. */
    private void checkReplaceable(Place target) {
        String written = store.location().written();
        try {
            FileSystem.Details old = target.fileSystem().details(target.path());
            if (old != null && old.device()) {
                throw Diagnostic.error("output '" + written + "' is a pipe or a device", null)
                        .withLabel("STORE INTO '-', and redirect standard output")
                        .exception();
            }
            if (old == null || !old.folder() || !options.single()) {
                return;
            }
            for (String name : target.fileSystem().names(target.path())) {
                if (!name.matches("part-.*|_SUCCESS|\\.pig_.*|\\..*\\.crc")) {
                    throw Diagnostic.error("one file would replace the folder '" + written + "'", null)
                            .withLabel("name a file inside it, or remove it first with: rmf " + written)
                            .withNote("it holds '" + name + "', which is no part file")
                            .exception();
                }
            }
        } catch (IOException failure) {
            throw target.cannot("write", failure);
        }
    }

    @Override
    public Output begin(Span span, Predicate<Location> isRead) {
        Place target = printer == null ? target() : printer.output();
        try {
            Staging staging = printer == null
                    ? target.fileSystem().stageOutput(target.path(), isSingle())
                    : printer.stageOutput();
            Destination destination = new Destination(
                    target,
                    staging.folder(),
                    fileSchema(),
                    span,
                    isSingle(),
                    staging instanceof Uploads uploads ? uploads.layout() : null,
                    null);
            return new StagedOutput(format, staging, destination, partitionBy, store.location(), options.overwrites());
        } catch (IOException failure) {
            throw target.cannot("write", failure);
        }
    }

    @Override
    public boolean overwrites() {
        return options.overwrites() && printer == null;
    }

    @Override
    public boolean storesSchema() {
        return format.storesSchema();
    }

    @Override
    public boolean replacesSchema() {
        return overwrites() && store.schema().known();
    }

    /** The place to write. A STORE into a symbolic link writes where the link leads, and keeps the link. */
    private Place target() {
        Location location = store.location();
        Place target =
                fileSystems.resolve(location.written(), location.folder()).real();
        if (target.holdsWorkingFolder()) {
            throw Diagnostic.error(
                            "output '" + location.written() + "' already exists, and holds the working folder", null)
                    .withLabel("STORE makes a new folder: name one inside it")
                    .exception();
        }
        return target;
    }
}
