package trotter.hadoop.file;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Local files for Hadoop's local runner, and for users' loaders and storers. Hadoop's own class keeps a {@code .crc} file beside each, which goes stale
 * when anything else writes the file, and without its native library it starts a process for each chmod.
 */
public class PlainLocalFileSystem extends LocalFileSystem {
    public PlainLocalFileSystem() {
        this(new Raw());
    }

    PlainLocalFileSystem(Raw raw) {
        super(raw);
        super.setWriteChecksum(false);
        super.setVerifyChecksum(false);
    }

    /** Ignored, since Hadoop's commands would turn checksums on again. */
    @Override
    public void setWriteChecksum(boolean wanted) {}

    @Override
    public void setVerifyChecksum(boolean wanted) {}

    /** The inherited method takes a colon in the name for the end of a scheme. */
    @Override
    public Path getChecksumFile(Path file) {
        return new Path(file.getParent(), new Path(null, null, "./." + file.getName() + ".crc"));
    }

    @Override
    public void initialize(URI name, Configuration conf) throws IOException {
        super.initialize(name, conf);
        Path folder = new Path(conf.get(MRJobConfig.WORKING_DIR, "."));
        if ("file".equals(folder.toUri().getScheme())) {
            setWorkingDirectory(folder);
        }
    }

    static class Raw extends RawLocalFileSystem {
        /** Sorted by name, as on HDFS, so that part files are read in order. */
        @Override
        public FileStatus[] listStatus(Path folder) throws IOException {
            FileStatus[] entries = super.listStatus(folder);
            // Hadoop silently leaves out a file whose name is not UTF-8, since it cannot find it again by that name.
            for (String name : Objects.requireNonNullElse(pathToFile(folder).list(), new String[0])) {
                if (name.contains("\uFFFD") && !new File(pathToFile(folder), name).exists()) {
                    throw new IOException("the name of '" + name + "' in " + pathToFile(folder)
                            + " is not UTF-8, which Hadoop cannot read; rename it");
                }
            }
            Arrays.sort(entries);
            return entries;
        }

        @Override
        public void setPermission(Path path, FsPermission permission) throws IOException {
            Files.setPosixFilePermissions(
                    pathToFile(path).toPath(),
                    PosixFilePermissions.fromString(permission.getUserAction().SYMBOL
                            + permission.getGroupAction().SYMBOL
                            + permission.getOtherAction().SYMBOL));
        }
    }
}
