package trotter.conformance;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** This machine's files under the scheme {@code folder}. Like an object store, it cannot concatenate or rename atomically. */
public class FolderFileSystem extends RawLocalFileSystem {
    static final String HOME = "fs.folder.home";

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

    @Override
    public void concat(Path target, Path[] sources) {
        throw new UnsupportedOperationException();
    }

    /** As HDFS does, it moves a folder into one that is in the way. */
    @Override
    public boolean rename(Path from, Path to) throws IOException {
        return super.rename(from, pathToFile(to).isDirectory() ? new Path(to, from.getName()) : to);
    }
}
