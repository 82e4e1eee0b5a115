package trotter.hadoop.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Staging;

/** HDFS, or any other file system that Hadoop has a class for. */
final class HadoopFileSystem implements FileSystem {
    private static final long serialVersionUID = 1;

    private final Connection connection;

    /**
     * The block locations of the last file. Its splits ask for their hosts one after another, so one call serves them
     * all.
     */
    private transient @Nullable Blocks lastLocated;

    private record Blocks(String path, List<BlockLocation> locations) {}

    HadoopFileSystem(Connection connection) {
        this.connection = connection;
    }

    String home() throws IOException {
        try {
            return connection.client().getHomeDirectory().toUri().getPath();
        } catch (IOException | RuntimeException | LinkageError failure) {
            throw connection.explain("/", failure);
        }
    }

    @Override
    public @Nullable Entry find(String path) throws IOException {
        FileStatus status = status(path);
        return status == null ? null : entry(path, status);
    }

    private static Entry entry(String path, FileStatus status) {
        String id = status instanceof HdfsFileStatus hdfs ? Long.toString(hdfs.getFileId()) : "";
        return new Entry(path, status.isDirectory(), status.getLen(), id, status.getModificationTime());
    }

    @Override
    public List<String> names(String folder) throws IOException {
        return children(folder).stream().map(child -> child.getPath().getName()).toList();
    }

    @Override
    public List<Entry> list(String folder, Predicate<String> wanted) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (FileStatus child : children(folder)) {
            String name = child.getPath().getName();
            if (wanted.test(name)) {
                String path = (folder.endsWith("/") ? folder : folder + "/") + name;
                // A mount point of viewfs is listed as a link.
                Entry entry = child.isSymlink() ? find(path) : entry(path, child);
                if (entry != null) {
                    entries.add(entry);
                }
            }
        }
        return entries;
    }

    @Override
    public SeekableByteChannel open(String path) throws IOException {
        return new ReadChannel(connection, path, connection.call(path, (files, at) -> files.open(at)));
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return new WriteStream(connection, path, connection.call(path, (files, at) -> files.create(at, false)));
    }

    /** It copies, because concat leaves short blocks inside a file, whose checksum no copy by distcp then matches. */
    @Override
    public void join(List<String> paths) throws IOException {
        connection.change(paths.get(0), (files, first) -> {
            Path whole = new Path(first.getParent(), "_joining");
            try (OutputStream out = files.create(whole, true)) {
                for (String part : paths) {
                    try (InputStream in = files.open(connection.path(part))) {
                        in.transferTo(out);
                    }
                    files.delete(connection.path(part), false);
                }
            }
            Renames.rename(files, whole, first, Options.Rename.NONE);
        });
    }

    @Override
    public synchronized List<String> hosts(String path, long start, long end) throws IOException {
        Blocks blocks = lastLocated;
        if (blocks == null || !blocks.path().equals(path)) {
            blocks = new Blocks(
                    path,
                    connection.call(path, (files, at) -> List.of(files.getFileBlockLocations(at, 0, Long.MAX_VALUE))));
            lastLocated = blocks;
        }
        long middle = start + (end - start) / 2;
        for (BlockLocation block : blocks.locations()) {
            if (middle < block.getOffset() + block.getLength()) {
                return List.of(block.getHosts());
            }
        }
        return List.of();
    }

    @Override
    public @Nullable Details details(String path) throws IOException {
        FileStatus status = status(path);
        return status == null
                ? null
                : new Details(
                        status.isDirectory(),
                        false,
                        false,
                        status.getLen(),
                        status.getReplication(),
                        status.getPermission().toShort() & 0777);
    }

    @Override
    public void makeFolders(String path) throws IOException {
        if (!connection.call(path, (files, at) -> files.mkdirs(at))) {
            throw new IOException("the file system refuses to make the folder");
        }
    }

    @Override
    public void delete(String path) throws IOException {
        delete(path, false);
    }

    @Override
    public boolean deleteTree(String path) throws IOException {
        delete(path, true);
        return true;
    }

    private void delete(String path, boolean recursive) throws IOException {
        if (!connection.call(path, (files, at) -> files.delete(at, recursive) || !files.exists(at))) {
            throw new IOException("the file system refuses to remove it");
        }
    }

    @Override
    public boolean rename(String from, String to) throws IOException {
        return connection.call(from, (files, source) -> {
            try {
                // The usual rename moves into a folder that is in the way, and gives no reason when it fails.
                Renames.rename(files, source, connection.path(to), Options.Rename.OVERWRITE);
                return true;
            } catch (IOException failure) {
                if (HadoopErrors.isRenameAcrossMounts(failure)) {
                    return false;
                }
                throw failure;
            }
        });
    }

    @Override
    public void setPermissions(String path, int permissions) throws IOException {
        connection.change(path, (files, at) -> files.setPermission(at, new FsPermission((short) permissions)));
    }

    @Override
    public Staging stage(String target) throws IOException {
        return LeasedStaging.create(connection, target);
    }

    @Override
    public Staging stageOutput(String target, boolean oneFile) throws IOException {
        Optional<Staging> uploads = connection.call(target, (files, at) -> S3Uploads.start(connection, at, oneFile));
        return uploads.isPresent() ? uploads.get() : stage(target);
    }

    @Override
    public void recover(String path) {
        try {
            connection.change(path, StagingFolder::sweepNear);
        } catch (IOException ignored) {
            // Leftovers are hidden and harmless, and the caller reports a folder that it cannot use.
        }
    }

    @Override
    public String uri(String path) {
        return connection.root() + path;
    }

    private @Nullable FileStatus status(String path) throws IOException {
        return connection
                .call(path, (files, at) -> Optional.ofNullable(StagingFolder.status(files, at)))
                .orElse(null);
    }

    private List<FileStatus> children(String folder) throws IOException {
        return connection.call(folder, (files, at) -> List.of(files.listStatus(at)));
    }
}
