package trotter.conformance;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** This machine's files under the scheme {@code folder}. Like an object store, it cannot rename atomically. */
public class FolderFileSystem extends RawLocalFileSystem {
    static final String HOME = "fs.folder.home";

    /** A move to this name fails after its files have arrived. */
    static final String FAILING = "failing";

    /** Leaves a line in a file of the home folder, if a test has made that. */
    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        java.nio.file.Path log = java.nio.file.Path.of(getConf().get(HOME, ""), "opened");
        if (Files.exists(log)) {
            Files.writeString(log, path.getName() + "\n", StandardOpenOption.APPEND);
        }
        return super.open(path, bufferSize);
    }

    @Override
    public URI getUri() {
        return URI.create("folder:///");
    }

    @Override
    public String getScheme() {
        return "folder";
    }

    @Override
    public Path getHomeDirectory() {
        return new Path("folder://" + getConf().get(HOME));
    }

    /** The inherited status can find its owner only under the scheme {@code file}. */
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        FileStatus found = super.getFileStatus(path);
        return new FileStatus(
                found.getLen(),
                found.isDirectory(),
                1,
                found.getBlockSize(),
                found.getModificationTime(),
                found.getPath());
    }

    /** As HDFS does, it moves a folder into one that is in the way. */
    @Override
    public boolean rename(Path from, Path to) throws IOException {
        boolean moved = super.rename(from, pathToFile(to).isDirectory() ? new Path(to, from.getName()) : to);
        if (to.getName().equals(FAILING)) {
            throw new IOException("the store failed during the move");
        }
        return moved;
    }
}
