package trotter.compat.code;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import trotter.language.setting.Setting;

/** Gives users' code unused paths in a private folder under {@code pig.temp.dir}, and deletes them on closing. */
public final class TemporaryPaths implements AutoCloseable {
    private final Map<Path, FileSystem> folders = new HashMap<>();
    private String name = "";

    public synchronized Path next(Configuration conf, String suffix) throws IOException {
        name = folders.isEmpty() ? "temp-" + UUID.randomUUID() : name;
        Path parent = new Path(conf.get(Setting.TEMPORARY_FOLDER.key(), "/tmp"));
        FileSystem files = parent.getFileSystem(conf);
        Path folder = files.makeQualified(new Path(parent, name));
        if (!folders.containsKey(folder)) {
            files.mkdirs(parent);
            FileSystem.mkdirs(files, folder, new FsPermission("700"));
            folders.put(folder, files);
        }
        return new Path(folder, "tmp-" + UUID.randomUUID() + suffix);
    }

    @Override
    public synchronized void close() {
        try {
            for (Map.Entry<Path, FileSystem> folder : folders.entrySet()) {
                folder.getValue().delete(folder.getKey(), true);
            }
            folders.clear();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
