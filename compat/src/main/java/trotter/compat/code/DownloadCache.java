package trotter.compat.code;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;

/** Local copies of a cluster's files and folders, which last as long as the session. */
final class DownloadCache {
    private final Map<String, Path> copies = new HashMap<>();
    private final List<Path> folders = new ArrayList<>();

    /** Copies again only if the original has changed. */
    Path fetch(org.apache.hadoop.fs.Path remote, Configuration conf) throws IOException {
        FileSystem files = remote.getFileSystem(conf);
        FileStatus status = files.getFileStatus(remote);
        String version = remote + " " + status.getModificationTime();
        Path copy = copies.get(version);
        if (copy == null) {
            Path folder = Files.createTempDirectory("pig-cache-");
            folders.add(folder);
            copy = folder.resolve(remote.getName());
            FileUtil.copy(files, remote, copy.toFile(), false, conf);
            copies.put(version, copy);
        }
        return copy;
    }

    void close() {
        folders.forEach(folder -> FileUtil.fullyDelete(folder.toFile()));
    }
}
