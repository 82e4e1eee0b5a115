package org.apache.pig.impl.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.pig.ExecType;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.datastorage.DataStorage;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.apache.pig.impl.PigContext;
import trotter.compat.code.TemporaryPaths;
import trotter.compat.code.UserCodeContext;
import trotter.compat.code.UserConfiguration;

/** Opens files in any of Hadoop's file systems, as functions do for their look-up tables. */
public class FileLocalizer {
    public static final String LOCAL_PREFIX = "file:";

    /** For a program's own threads. The paths that a script's functions ask for belong to its session. */
    private static final ThreadLocal<TemporaryPaths> OUTSIDE = ThreadLocal.withInitial(TemporaryPaths::new);

    /** A file, or the files of a folder or glob one after another. */
    public static InputStream openDFSFile(String location) throws IOException {
        return open(location, UserConfiguration.with(new Properties()));
    }

    public static InputStream openDFSFile(String location, Properties properties) throws IOException {
        return open(location, UserConfiguration.with(properties));
    }

    public static InputStream open(String location, PigContext context) throws IOException {
        return openDFSFile(location, context.getProperties());
    }

    public static long getSize(String location) throws IOException {
        return getSize(location, new Properties());
    }

    public static long getSize(String location, Properties properties) throws IOException {
        return files(location, UserConfiguration.with(properties)).stream()
                .mapToLong(FileStatus::getLen)
                .sum();
    }

    public static OutputStream create(String location, PigContext context) throws IOException {
        return create(location, false, context);
    }

    public static OutputStream create(String location, boolean append, PigContext context) throws IOException {
        FileSystem fileSystem = fileSystem(location, context);
        Path path = new Path(location);
        return append && fileSystem.exists(path) ? fileSystem.append(path) : fileSystem.create(path);
    }

    public static boolean delete(String location, PigContext context) throws IOException {
        return fileSystem(location, context).delete(new Path(location), true);
    }

    public static String fullPath(String location, PigContext context) throws IOException {
        return fileSystem(location, context).makeQualified(new Path(location)).toString();
    }

    public static boolean fileExists(String location, PigContext context) throws IOException {
        // A glob passes over hidden names, and a plain path does not.
        return !LoadFunc.getGlobPaths(location, conf(context), false).isEmpty()
                || fileSystem(location, context).exists(new Path(location));
    }

    public static boolean isFile(String location, PigContext context) throws IOException {
        return !isDirectory(location, context);
    }

    public static boolean isDirectory(String location, PigContext context) throws IOException {
        FileSystem fileSystem = fileSystem(location, context);
        Path path = new Path(location);
        return fileSystem.exists(path) && fileSystem.getFileStatus(path).isDirectory();
    }

    public static InputStream open(String location, ExecType mode, DataStorage storage) throws IOException {
        return openDFSFile(location, storage.getConfiguration());
    }

    public static boolean fileExists(String location, DataStorage storage) throws IOException {
        return storage.asElement(location).exists() || storage.asCollection(location).length > 0;
    }

    public static boolean isFile(String location, DataStorage storage) throws IOException {
        return !isDirectory(location, storage);
    }

    public static boolean isDirectory(String location, DataStorage storage) throws IOException {
        return storage.isContainer(location);
    }

    public static Path getTemporaryPath(PigContext context) throws IOException {
        return getTemporaryPath(context, "");
    }

    /** An unused path, which is deleted when the script ends or the thread's {@code PigServer} is shut down. */
    public static Path getTemporaryPath(PigContext context, String suffix) throws IOException {
        return temporaryPaths().next(UserConfiguration.with(context.getDfs().getConfiguration()), suffix);
    }

    public static void deleteTempFiles() {
        temporaryPaths().close();
    }

    private static TemporaryPaths temporaryPaths() {
        UserCodeContext userCode = UserCodeContext.current();
        return userCode == null ? OUTSIDE.get() : userCode.code().temporaryPaths();
    }

    private static Configuration conf(PigContext context) {
        return UserConfiguration.with(context.getProperties());
    }

    private static FileSystem fileSystem(String location, PigContext context) throws IOException {
        return new Path(location).getFileSystem(conf(context));
    }

    private static List<FileStatus> files(String location, Configuration conf) throws IOException {
        List<FileStatus> matches = new ArrayList<>();
        for (Path path : LoadFunc.getGlobPaths(location, conf, true)) {
            matches.add(path.getFileSystem(conf).getFileStatus(path));
        }
        return MapRedUtil.getAllFileRecursively(matches, conf);
    }

    private static InputStream open(String location, Configuration conf) throws IOException {
        List<InputStream> streams = new ArrayList<>();
        for (FileStatus file : files(location, conf)) {
            streams.add(file.getPath().getFileSystem(conf).open(file.getPath()));
        }
        return new SequenceInputStream(Collections.enumeration(streams));
    }
}
