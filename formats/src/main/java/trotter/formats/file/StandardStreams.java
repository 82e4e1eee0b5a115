package trotter.formats.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Location;
import trotter.language.source.Diagnostic;

/**
 * Standard input and output as the location {@code '-'}. Both pass through a temporary file, so that input can be sampled,
 * split and read again like any other, and output is printed only once it is whole.
 */
public final class StandardStreams implements AutoCloseable {
    private static final String INPUT = "standard input";
    private static final int PRIVATE = 0700;

    private final InputStream in;
    private final OutputStream out;
    private final Supplier<Place> folder;
    private boolean inputIsScript;
    private @Nullable Staging inputStaging;
    private @Nullable Location input;

    /** @param folder gives the folder for temporary files, which every task must be able to reach */
    public StandardStreams(InputStream in, OutputStream out, Supplier<Place> folder) {
        this.in = in;
        this.out = out;
        this.folder = folder;
    }

    public static boolean areNamedBy(Location location) {
        return location.written().equals("-");
    }

    public static boolean isInput(DataFile file) {
        return file.place().name().equals(INPUT);
    }

    /** Notes that the statements themselves come from standard input. */
    public void takeInputForScript() {
        inputIsScript = true;
    }

    /** A file with all of standard input, which the first call reads to its end. */
    public Location input() {
        if (input != null) {
            return input;
        }
        if (inputIsScript) {
            throw Diagnostic.error("LOAD '-' cannot read standard input, since the statements come from there", null)
                    .withLabel("put the script in a file, or after -e")
                    .exception();
        }
        Place file = temporary(INPUT);
        try {
            if (inputStaging != null) {
                throw new IOException("an earlier LOAD failed after it had read a part");
            }
            inputStaging = stage(file);
            try (OutputStream copy = file.fileSystem().create(inputStaging.folder() + "/" + INPUT)) {
                in.transferTo(copy);
            }
            input = new Location(INPUT, file.at(inputStaging.folder()).fullName());
            return input;
        } catch (IOException failure) {
            throw file.cannot("keep a copy of", failure);
        }
    }

    /** What messages call the output. Nothing is ever written there. */
    public Place output() {
        return temporary("standard output");
    }

    /** A folder whose one file is published by printing it. */
    public Staging stageOutput() throws IOException {
        Place target = output();
        Staging staging = stage(target);
        return new Staging() {
            @Override
            public String folder() {
                return staging.folder();
            }

            @Override
            public void publish(boolean replace) {
                throw new IllegalStateException("a folder cannot be printed");
            }

            @Override
            public void publishFile(String name, boolean replace) throws IOException {
                try (InputStream file = new DataFile(target.at(folder() + "/" + name), 0).stream(0)) {
                    file.transferTo(out);
                }
            }

            @Override
            public void discard() {
                staging.discard();
            }
        };
    }

    private Place temporary(String name) {
        Place parent = folder.get();
        return new Place(parent.fileSystem(), parent.resolve(name).path(), parent.path());
    }

    /** A staging folder is cleared by a later run if this one is killed. */
    private static Staging stage(Place near) throws IOException {
        near.fileSystem().recover(near.path());
        Staging staging = near.fileSystem().stage(near.path());
        try {
            near.fileSystem().setPermissions(staging.folder(), PRIVATE);
            return staging;
        } catch (IOException failure) {
            staging.discard();
            throw failure;
        }
    }

    @Override
    public void close() {
        if (inputStaging != null) {
            inputStaging.discard();
        }
    }
}
