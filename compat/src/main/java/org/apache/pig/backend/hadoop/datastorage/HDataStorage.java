package org.apache.pig.backend.hadoop.datastorage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.pig.backend.datastorage.ContainerDescriptor;
import org.apache.pig.backend.datastorage.DataStorage;
import org.apache.pig.backend.datastorage.DataStorageException;
import org.apache.pig.backend.datastorage.ElementDescriptor;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserConfiguration;

/** Hadoop's file systems, under the interface that Apache Pig had before them. */
public class HDataStorage implements DataStorage {
    private final Properties properties;
    private final Configuration conf;

    public HDataStorage(Properties properties) {
        this.properties = properties;
        conf = UserConfiguration.with(properties);
    }

    @Override
    public ElementDescriptor asElement(String name) throws DataStorageException {
        return element(new Path(name), false);
    }

    @Override
    public ElementDescriptor asElement(String folder, String name) throws DataStorageException {
        return element(new Path(folder, name), false);
    }

    @Override
    public ContainerDescriptor asContainer(String name) throws DataStorageException {
        return (ContainerDescriptor) element(new Path(name), true);
    }

    @Override
    public boolean isContainer(String name) throws DataStorageException {
        return asElement(name) instanceof ContainerDescriptor;
    }

    @Override
    public ElementDescriptor[] asCollection(String pattern) throws DataStorageException {
        try {
            FileSystem files = new Path(pattern).getFileSystem(conf);
            return elements(files, files.globStatus(new Path(pattern), MapRedUtil::isVisible));
        } catch (IOException failure) {
            throw new DataStorageException("cannot list '" + pattern + "'", failure);
        }
    }

    @Override
    public ContainerDescriptor getActiveContainer() {
        FileSystem files = getHFS();
        return new Container(files, files.getWorkingDirectory());
    }

    @Override
    public Properties getConfiguration() {
        return properties;
    }

    public FileSystem getHFS() {
        try {
            return FileSystem.get(conf);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Hadoop shares its file systems among all their users, so they stay open. */
    @Override
    public void close() throws IOException {}

    private ElementDescriptor element(Path path, boolean isFolder) throws DataStorageException {
        try {
            FileSystem files = path.getFileSystem(conf);
            return isFolder || (files.exists(path) && files.getFileStatus(path).isDirectory())
                    ? new Container(files, path)
                    : new Element(files, path);
        } catch (IOException failure) {
            throw new DataStorageException("cannot reach '" + path + "'", failure);
        }
    }

    private ElementDescriptor[] elements(FileSystem files, FileStatus @Nullable [] entries) {
        return Arrays.stream(entries == null ? new FileStatus[0] : entries)
                .sorted()
                .map(entry -> entry.isDirectory()
                        ? new Container(files, entry.getPath())
                        : new Element(files, entry.getPath()))
                .toArray(ElementDescriptor[]::new);
    }

    private class Element implements ElementDescriptor {
        final FileSystem files;
        final Path path;

        Element(FileSystem files, Path path) {
            this.files = files;
            this.path = files.makeQualified(path);
        }

        @Override
        public DataStorage getDataStorage() {
            return HDataStorage.this;
        }

        @Override
        public boolean exists() throws IOException {
            return files.exists(path);
        }

        @Override
        public InputStream open() throws IOException {
            return files.open(path);
        }

        @Override
        public OutputStream create() throws IOException {
            return files.create(path, false);
        }

        @Override
        public void copy(ElementDescriptor target, boolean removeSource) throws IOException {
            Element other = (Element) target;
            if (!FileUtil.copy(files, path, other.files, other.path, removeSource, false, conf)) {
                throw new IOException("cannot copy '" + path + "' to '" + target + "'");
            }
        }

        @Override
        public void rename(ElementDescriptor target) throws IOException {
            if (!files.rename(path, ((Element) target).path)) {
                throw new IOException("cannot rename '" + path + "' to '" + target + "'");
            }
        }

        @Override
        public void delete() throws IOException {
            files.delete(path, true);
        }

        @Override
        public boolean systemElement() {
            return !MapRedUtil.isVisible(path);
        }

        @Override
        public Map<String, Object> getStatistics() throws IOException {
            FileStatus status = files.getFileStatus(path);
            return Map.of(
                    BLOCK_SIZE_KEY, status.getBlockSize(),
                    BLOCK_REPLICATION_KEY, status.getReplication(),
                    LENGTH_KEY, status.getLen(),
                    MODIFICATION_TIME_KEY, status.getModificationTime());
        }

        @Override
        public int compareTo(ElementDescriptor other) {
            return toString().compareTo(other.toString());
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }

    private final class Container extends Element implements ContainerDescriptor {
        Container(FileSystem files, Path path) {
            super(files, path);
        }

        /** Makes the folder. The stream discards what it is given. */
        @Override
        public OutputStream create() throws IOException {
            if (!files.mkdirs(path)) {
                throw new IOException("cannot make the folder '" + path + "'");
            }
            return OutputStream.nullOutputStream();
        }

        @Override
        public Iterator<ElementDescriptor> iterator() {
            try {
                return Arrays.asList(elements(files, files.listStatus(path))).iterator();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
