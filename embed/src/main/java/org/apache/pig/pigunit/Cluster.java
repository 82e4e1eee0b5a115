package org.apache.pig.pigunit;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.impl.PigContext;
import trotter.compat.code.LocalMode;
import trotter.embed.EmbeddingHost;
import trotter.hadoop.site.HadoopSite;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

/** Puts a test's files where its script will look for them. */
public class Cluster {
    private final PigContext context;

    public Cluster(PigContext context) {
        this.context = context;
    }

    public boolean exists(Path path) throws IOException {
        return files(path).exists(path);
    }

    public FileStatus[] listStatus(Path path) throws IOException {
        return files(path).listStatus(path);
    }

    public boolean delete(Path path) throws IOException {
        return files(path).delete(path, true);
    }

    /** Copies unless the destination is there, and of the same size and no older. */
    public void update(Path local, Path destination) throws IOException {
        if (exists(destination)) {
            FileStatus there = files(destination).getFileStatus(destination);
            File here = new File(local.toUri().getPath());
            if (there.getLen() == here.length() && there.getModificationTime() >= here.lastModified()) {
                return;
            }
        }
        copyFromLocalFile(local, destination, true);
    }

    public void copyFromLocalFile(Path local, Path destination) throws IOException {
        copyFromLocalFile(local, destination, true);
    }

    public void copyFromLocalFile(Path local, Path destination, boolean overwrite) throws IOException {
        FileSystem files = files(destination);
        // In local mode a test often names one file twice.
        if (!FileSystem.getLocal(files.getConf()).makeQualified(local).equals(files.makeQualified(destination))) {
            files.copyFromLocalFile(false, overwrite, local, destination);
        }
    }

    public void copyFromLocalFile(String[] lines, String destination) throws IOException {
        copyFromLocalFile(lines, destination, true);
    }

    /** Writes the lines, unless the file is there and must not be overwritten. */
    public void copyFromLocalFile(String[] lines, String destination, boolean overwrite) throws IOException {
        Path path = new Path(destination);
        if (overwrite || !exists(path)) {
            try (OutputStream out = files(path).create(path, true)) {
                for (String line : lines) {
                    out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
                }
            }
        }
    }

    /** Each pair is a local file and its destination. */
    public void copyFromLocalFile(String[][] pairs) throws IOException {
        copyFromLocalFile(pairs, false);
    }

    public void copyFromLocalFile(String[][] pairs, boolean overwrite) throws IOException {
        for (String[] pair : pairs) {
            if (overwrite || !exists(new Path(pair[1]))) {
                copyFromLocalFile(new Path(pair[0]), new Path(pair[1]), true);
            }
        }
    }

    private FileSystem files(Path path) throws IOException {
        Configuration conf =
                HadoopSite.of(EmbeddingHost.host().environment()).read().configuration(Settings.DEFAULTS);
        ConfigurationUtil.mergeConf(conf, ConfigurationUtil.toConfiguration(context.getProperties(), false));
        conf.set(Setting.MODE.key(), context.getExecType().name());
        LocalMode.apply(conf);
        FileSystem files = path.getFileSystem(conf);
        return files instanceof LocalFileSystem checksummed ? checksummed.getRawFileSystem() : files;
    }
}
