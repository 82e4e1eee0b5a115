package trotter.hadoop.mapreduce;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import trotter.formats.file.DataFile;
import trotter.formats.file.Place;
import trotter.formats.file.Staging;
import trotter.language.setting.Setting;
import trotter.language.source.ScriptException;

/**
 * A job's private temporary folder, which the client and every task can reach. If the client is killed, a later job
 * removes it.
 */
final class JobFolder implements AutoCloseable {
    private static final int OWNER_ONLY = 0700;

    private final Staging staging;
    private final Place folder;

    JobFolder(Place parent) {
        Place placeholder = parent.resolve("pig-job");
        try {
            placeholder.fileSystem().recover(placeholder.path());
            staging = placeholder.fileSystem().stage(placeholder.path());
            folder = placeholder.resolve(staging.folder());
            folder.fileSystem().setPermissions(folder.path(), OWNER_ONLY);
        } catch (IOException failure) {
            ScriptException error = parent.cannot("write", failure);
            throw error.diagnostics()
                    .get(0)
                    .withNote("jobs keep their temporary files there: SET " + Setting.TEMPORARY_FOLDER.key()
                            + " to another folder")
                    .exception(failure);
        }
    }

    Place folder() {
        return folder;
    }

    /** Creates a subfolder. */
    Place newFolder(String name) throws IOException {
        Place inner = folder.resolve(name);
        inner.fileSystem().makeFolders(inner.path());
        return inner;
    }

    static OutputStream create(Place file) throws IOException {
        return new BufferedOutputStream(file.fileSystem().create(file.path()), 1 << 16);
    }

    static InputStream open(Place file) throws IOException {
        return new BufferedInputStream(new DataFile(file, 0).stream(0), 1 << 16);
    }

    @Override
    public void close() {
        staging.discard();
    }
}
