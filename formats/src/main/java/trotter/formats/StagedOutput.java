package trotter.formats;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.Storer;
import trotter.formats.connector.Output;
import trotter.formats.file.Staging;
import trotter.formats.format.Destination;
import trotter.formats.format.StoreFormat;
import trotter.formats.partition.PartitionBy;
import trotter.language.catalog.Location;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** The output of one STORE, which appears whole when it is committed, or not at all. */
final class StagedOutput extends Output {
    private final StoreFormat format;
    private final Location location;
    private final Staging staging;
    private final Destination destination;
    private final @Nullable PartitionBy partitionBy;
    private final boolean overwrites;
    private final StagedParts parts;

    StagedOutput(
            StoreFormat format,
            Staging staging,
            Destination destination,
            @Nullable PartitionBy partitionBy,
            Location location,
            boolean overwrites) {
        this.format = format;
        this.staging = staging;
        this.destination = destination;
        this.partitionBy = partitionBy;
        this.location = location;
        this.overwrites = overwrites;
        parts = new StagedParts(format, staging, destination, partitionBy);
    }

    @Override
    public Storer storer() {
        return parts;
    }

    @Override
    public @Nullable Destination destination() {
        return destination.single() ? null : destination;
    }

    @Override
    protected void publish(Settings settings) {
        try {
            if (destination.single()) {
                staging.publishFile(parts.onlyPart(), overwrites);
            } else {
                completeFolder(settings);
                staging.publish(overwrites);
            }
        } catch (FileAlreadyExistsException lost) {
            throw Output.taken(location)
                    .withNote("something else wrote it while this STORE ran; that is left as it is")
                    .orAt(destination.span())
                    .exception();
        } catch (IOException failure) {
            throw destination.cannotWrite(failure);
        }
    }

    private void completeFolder(Settings settings) throws IOException {
        if (partitionBy != null) {
            // Without rows there are no folders, and a file beside the manifest keeps the other fields for a LOAD.
            partitionBy.finish(destination, parts.atLeastOne(settings).values());
        }
        format.finish(destination);
        if (settings.flag(Setting.SUCCESS_MARKER)) {
            destination.write("_SUCCESS", new byte[0]);
        }
        parts.check();
    }

    @Override
    protected void cleanUp() {
        staging.discard();
    }
}
