package org.apache.pig;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.AbstractCollection;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;
import trotter.formats.file.InputFiles;

/**
 * The base of users' loaders. An InputFormat cuts the input into splits, and the loader makes rows of their records.
 *
 * <p>Planning uses several instances. It calls relativeToAbsolutePath, setUDFContextSignature, getSchema and getLoadCaster,
 * and later setPartitionFilter, setPushdownPredicate, pushProjection and setLocation. One more instance lists the splits,
 * after setUDFContextSignature, setLocation and getInputFormat. Each reader is a new instance, which gets those three calls too.
 *
 * <p>A filter is not pushed down past a call of a user's function. A subclass of PigStorage that overrides getNext is told
 * which fields are read only if it overrides pushProjection too.
 */
@SuppressWarnings("rawtypes") // Users' sources compile against these raw types.
public abstract class LoadFunc {
    /** Override this to return the location as it is, if it does not name files. */
    public String relativeToAbsolutePath(String location, Path curDir) throws IOException {
        return getAbsolutePath(location, curDir);
    }

    /** Tells the InputFormat what to read. It is called several times, while planning and in each task. */
    public abstract void setLocation(String location, Job job) throws IOException;

    public abstract InputFormat getInputFormat() throws IOException;

    /** Null if this loader's bytearrays cannot be cast. */
    public @Nullable LoadCaster getLoadCaster() throws IOException {
        return new Utf8StorageConverter();
    }

    /** Called before each split. One instance may read several small files in turn. */
    public abstract void prepareToRead(RecordReader reader, PigSplit split) throws IOException;

    /** The next row, or null at the end of the split. */
    public abstract @Nullable Tuple getNext() throws IOException;

    /** Gives each instance for one LOAD the same key for its {@code UDFContext} properties. */
    public void setUDFContextSignature(String signature) {}

    public final void warn(String message, Enum<?> kind) {
        UserCodeContext.warnOrLog(this, message, kind);
    }

    public @Nullable List<String> getCacheFiles() {
        return null;
    }

    public @Nullable List<String> getShipFiles() {
        return null;
    }

    public void addCredentials(Credentials credentials, Configuration conf) {}

    public static String join(AbstractCollection<String> parts, String delimiter) {
        return String.join(delimiter, parts);
    }

    /** Cuts a location at the commas that are outside a glob's braces. */
    public static String[] getPathStrings(String location) {
        return InputFiles.items(location).toArray(new String[0]);
    }

    public static Set<Path> getGlobPaths(String location, Configuration conf, boolean mustExist) throws IOException {
        Set<Path> paths = new LinkedHashSet<>();
        for (String item : getPathStrings(location)) {
            Path pattern = new Path(item);
            FileStatus[] matches = pattern.getFileSystem(conf).globStatus(pattern, MapRedUtil::isVisible);
            if (matches != null && matches.length > 0) {
                Arrays.stream(matches).forEach(match -> paths.add(match.getPath()));
            } else if (mustExist) {
                throw new FileNotFoundException("nothing matches " + item);
            }
        }
        return paths;
    }

    /** Resolves each relative item of a location against a folder. Items that start with a slash or a scheme stay. */
    public static String getAbsolutePath(String location, Path curDir) throws FrontendException {
        StringJoiner resolved = new StringJoiner(",");
        for (String written : getPathStrings(location)) {
            String item = written.strip();
            if (item.isEmpty()) {
                throw new FrontendException("the location '" + location + "' has an empty path");
            }
            if (!item.startsWith("/") && !item.matches("[A-Za-z][\\w+.:-]*:/.*")) {
                // The dot keeps a colon in the first name from being taken for a scheme.
                URI folder = curDir.toUri();
                item = Objects.requireNonNullElse(folder.getScheme(), "file") + "://"
                        + Objects.requireNonNullElse(folder.getAuthority(), "")
                        + new Path(folder.getPath() + "/./" + item).toUri().getPath();
            }
            resolved.add(item.replaceFirst("(?<=[^/])/+$", ""));
        }
        return resolved.toString();
    }
}
