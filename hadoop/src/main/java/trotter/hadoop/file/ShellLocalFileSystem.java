package trotter.hadoop.file;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.CommandGlobs;
import trotter.formats.file.FileSystems;
import trotter.formats.file.LocalFolders;
import trotter.formats.file.Place;
import trotter.formats.file.Staging;

/** Local files for Hadoop's file commands. It can append, follows the process's umask, and hides unfinished output. */
public final class ShellLocalFileSystem extends PlainLocalFileSystem {
    public ShellLocalFileSystem() {
        super(new ShellRaw());
    }

    @Override
    public FSDataOutputStream append(Path file, int bufferSize, Progressable progress) throws IOException {
        fs.delete(getChecksumFile(file), false);
        return fs.append(file, bufferSize, progress);
    }

    @Override
    public boolean truncate(Path file, long length) throws IOException {
        fs.delete(getChecksumFile(file), false);
        return fs.truncate(file, length);
    }

    /** Hadoop's own search fails in a folder where any name holds a colon, as the times in logs' names do. */
    @Override
    public FileStatus @Nullable [] globStatus(Path pattern) throws IOException {
        String glob = pattern.toUri().getPath();
        List<FileStatus> found = new ArrayList<>();
        if (CommandGlobs.occurIn(glob) || glob.contains("\\")) {
            for (Place match :
                    CommandGlobs.expand(glob, getWorkingDirectory().toUri().getPath(), new FileSystems(List.of()))) {
                Path path = new Path(null, null, match.path());
                if (!isChecksumFile(path)) {
                    found.add(getFileStatus(path));
                }
            }
        }
        if (found.isEmpty() && exists(pattern)) {
            found.add(getFileStatus(pattern));
        }
        // Null tells Hadoop that it is a plain name, of something that may be about to be made.
        return found.isEmpty() && !CommandGlobs.occurIn(glob) ? null : found.toArray(new FileStatus[0]);
    }

    private static final class ShellRaw extends Raw {
        @Override
        public FileStatus[] listStatus(Path folder) throws IOException {
            return Arrays.stream(super.listStatus(folder))
                    .filter(entry -> !entry.getPath().getName().startsWith(Staging.PREFIX))
                    .toArray(FileStatus[]::new);
        }

        /** The inherited status starts a process to find each file's owner. */
        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            FileStatus status = super.getFileStatus(path);
            PosixFileAttributes attributes =
                    Files.readAttributes(pathToFile(path).toPath(), PosixFileAttributes.class);
            return new FileStatus(
                    status.getLen(),
                    status.isDirectory(),
                    1,
                    status.getBlockSize(),
                    status.getModificationTime(),
                    status.getAccessTime(),
                    FsPermission.valueOf("-" + PosixFilePermissions.toString(attributes.permissions())),
                    attributes.owner().getName(),
                    attributes.group().getName(),
                    makeQualified(path));
        }

        /** Unlike the inherited stream, it sets no permissions, and Ctrl-C ends a long copy. */
        @Override
        protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
                throws IOException {
            return new FileOutputStream(pathToFile(path), append) {
                @Override
                public void write(byte[] bytes, int from, int length) throws IOException {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new InterruptedIOException();
                    }
                    super.write(bytes, from, length);
                }
            };
        }

        @Override
        protected boolean mkOneDirWithMode(Path path, File folder, FsPermission permission) {
            return folder.mkdir();
        }

        /** The inherited method cannot remove a name that is not UTF-8. */
        @Override
        public boolean delete(Path path, boolean recursive) throws IOException {
            if (!recursive || !exists(path)) {
                return super.delete(path, recursive);
            }
            LocalFolders.deleteAll(pathToFile(path).toPath());
            return true;
        }
    }
}
