package trotter.formats.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** This machine's files. */
public final class LocalFileSystem implements FileSystem {
    private static final long serialVersionUID = 1;

    /** Linux's limit on the links in one path. */
    private static final int MOST_LINKS = 40;

    private static final long LEAST_MAPPED_BYTES = Long.getLong("trotter.leastMappedBytes", Long.MAX_VALUE);

    private final LocalOutputs outputs = new LocalOutputs();
    private transient @Nullable LocalStaging lastStaging;

    @Override
    public @Nullable Entry find(String path) throws IOException {
        Path file = path(path);
        try {
            return entry(file);
        } catch (NoSuchFileException absent) {
            return null;
        } catch (AccessDeniedException denied) {
            throw denied;
        } catch (FileSystemException failure) {
            if (Files.isDirectory(file.resolve("..").normalize())) {
                throw failure;
            }
            // A part of the path is a file.
            return null;
        }
    }

    @Override
    public List<String> names(String folder) throws IOException {
        List<String> names = new ArrayList<>();
        for (Path child : LocalFolders.children(path(folder))) {
            names.add(LocalNames.name(child));
        }
        return names;
    }

    @Override
    public List<Entry> list(String folder, Predicate<String> wanted) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Path child : LocalFolders.children(path(folder))) {
            if (wanted.test(LocalNames.name(child))) {
                entries.add(entry(child));
            }
        }
        return entries;
    }

    @Override
    public SeekableByteChannel open(String path) throws IOException {
        FileChannel file = FileChannel.open(path(path));
        return file.size() >= LEAST_MAPPED_BYTES ? new MappedChannel(file, LEAST_MAPPED_BYTES) : file;
    }

    @Override
    public void join(List<String> paths) throws IOException {
        for (String path : paths.subList(1, paths.size())) {
            append(path, paths.get(0));
            delete(path);
        }
    }

    private static void append(String source, String target) throws IOException {
        try (FileChannel from = FileChannel.open(path(source));
                FileChannel to = FileChannel.open(path(target), StandardOpenOption.WRITE)) {
            to.position(to.size());
            for (long done = 0; done < from.size(); ) {
                done += from.transferTo(done, Long.MAX_VALUE, to);
            }
        }
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return outputs.create(path(path));
    }

    @Override
    public @Nullable Details details(String path) throws IOException {
        Path file = path(path);
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS) && find(path) == null) {
            return null;
        }
        PosixFileAttributes attributes = Files.exists(file)
                ? Files.readAttributes(file, PosixFileAttributes.class)
                : Files.readAttributes(file, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        int permissions = 0;
        for (PosixFilePermission permission : attributes.permissions()) {
            permissions |= 0400 >> permission.ordinal();
        }
        return new Details(
                attributes.isDirectory(),
                Files.isSymbolicLink(file),
                attributes.isOther(),
                attributes.size(),
                1,
                permissions);
    }

    @Override
    public List<String> route(String path) throws IOException {
        List<String> route = new ArrayList<>();
        route.add(LocalNames.text(follow(Path.of("/"), path(path), route)));
        return route;
    }

    /** Unlike {@link Path#toRealPath}, it follows a link to something that a STORE is yet to write. */
    private static Path follow(Path start, Path path, List<String> links) throws IOException {
        Path real = path.isAbsolute() ? Path.of("/") : start;
        for (Path name : path) {
            Path next = real.resolve(name).normalize();
            if (!Files.isSymbolicLink(next)) {
                real = next;
            } else if (links.size() < MOST_LINKS) {
                links.add(LocalNames.text(next));
                real = follow(real, Files.readSymbolicLink(next), links);
            } else {
                throw new FileSystemException(links.get(0), null, "its links lead round in a circle");
            }
        }
        return real;
    }

    @Override
    public void sync(Collection<String> paths) throws IOException {
        Set<Path> folders = new HashSet<>();
        for (String path : paths) {
            LocalFolders.syncAll(path(path));
            // Any of the folders above it may be new.
            for (Path folder = path(path).getParent();
                    folder != null && folders.add(folder);
                    folder = folder.getParent()) {
                LocalFolders.syncFolder(folder);
            }
        }
    }

    @Override
    public void makeFolders(String path) throws IOException {
        if (!Files.isDirectory(path(path))) {
            Files.createDirectories(path(path));
        }
    }

    @Override
    public void delete(String path) throws IOException {
        Files.delete(path(path));
    }

    @Override
    public boolean rename(String from, String to) throws IOException {
        try {
            Files.move(path(from), path(to), StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (AtomicMoveNotSupportedException otherDisk) {
            return false;
        }
    }

    @Override
    public void setPermissions(String path, int permissions) throws IOException {
        Set<PosixFilePermission> granted = EnumSet.allOf(PosixFilePermission.class);
        granted.removeIf(permission -> (permissions & (0400 >> permission.ordinal())) == 0);
        Files.setPosixFilePermissions(path(path), granted);
    }

    @Override
    public synchronized Staging stage(String target) throws IOException {
        lastStaging = LocalStaging.create(path(target), lastStaging);
        return lastStaging;
    }

    @Override
    public void recover(String path) {
        try {
            LocalStaging.recoverNear(path(path));
        } catch (IOException ignored) {
            // Leftovers are hidden and harmless, and the caller reports a folder that it cannot use.
        }
    }

    @Override
    public String uri(String path) {
        return "file:" + path;
    }

    private static Entry entry(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        String path = LocalNames.text(file);
        if (attributes.isOther() && !path.equals("/dev/null")) {
            // A pipe or a device has no size, so it would be read as an empty file.
            throw new FileSystemException(path, null, "it is a pipe or a device, not a file");
        }
        return new Entry(
                path,
                attributes.isDirectory(),
                attributes.size(),
                Objects.toString(attributes.fileKey(), ""),
                attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
    }

    private static Path path(String path) throws IOException {
        return LocalNames.path(path);
    }
}
