package org.apache.pig.backend.hadoop.executionengine.util;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.pig.impl.util.UDFContext;
import trotter.compat.code.UserCodeContext;

/** Lists and measures input files. Names that start with a dot or an underscore are hidden. */
public class MapRedUtil {
    public static final String FILE_SYSTEM_NAME = "fs.defaultFS";

    /** Gives a thread outside any script, such as one of a format's own job, the UDFContext in a configuration. */
    public static void setupUDFContext(Configuration conf) throws IOException {
        if (UserCodeContext.current() == null) {
            UDFContext context = UDFContext.getUDFContext();
            context.addJobConf(conf);
            if (context.isUDFConfEmpty()) {
                context.deserialize();
            }
        }
    }

    public static boolean isVisible(Path path) {
        return !path.getName().startsWith(".") && !path.getName().startsWith("_");
    }

    /** Replaces each folder by the files in it, at any depth and in the order of their names. */
    public static List<FileStatus> getAllFileRecursively(List<FileStatus> entries, Configuration conf)
            throws IOException {
        List<FileStatus> files = new ArrayList<>();
        for (FileStatus entry : entries) {
            addFiles(entry.getPath().getFileSystem(conf), entry, files);
        }
        return files;
    }

    public static long getPathLength(FileSystem fileSystem, FileStatus entry) throws IOException {
        List<FileStatus> files = new ArrayList<>();
        addFiles(fileSystem, entry, files);
        return files.stream().mapToLong(FileStatus::getLen).sum();
    }

    private static void addFiles(FileSystem fileSystem, FileStatus entry, List<FileStatus> files) throws IOException {
        if (!entry.isDirectory()) {
            files.add(entry);
            return;
        }
        FileStatus[] children = fileSystem.listStatus(entry.getPath(), MapRedUtil::isVisible);
        Arrays.sort(children);
        for (FileStatus child : children) {
            addFiles(fileSystem, child, files);
        }
    }
}
