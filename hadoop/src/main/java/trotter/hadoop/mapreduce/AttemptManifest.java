package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import trotter.engine.remote.JobSerializer;
import trotter.formats.file.Place;

/**
 * An attempt's report and the list of its block files. The attempt writes it last, as a file that the client polls for.
 */
record AttemptManifest(int stage, int index, byte[] report, List<BlockFile> files) implements Serializable {
    private static final String UNFINISHED = "_";

    void write(Place folder, String name) throws IOException {
        Place unfinished = folder.resolve(UNFINISHED + name);
        try (OutputStream out = JobFolder.create(unfinished)) {
            out.write(JobSerializer.serialize(this));
        }
        if (!folder.fileSystem().rename(unfinished.path(), folder.resolve(name).path())) {
            throw new IOException("cannot rename " + unfinished);
        }
    }

    /** Reads the manifests that have arrived, and deletes them so that the folder stays quick to list. */
    static List<AttemptManifest> collect(Place folder) throws IOException {
        List<AttemptManifest> manifests = new ArrayList<>();
        for (String name : folder.fileSystem().names(folder.path())) {
            if (!name.startsWith(UNFINISHED)) {
                try (InputStream in = JobFolder.open(folder.resolve(name))) {
                    manifests.add(JobSerializer.deserialize(in.readAllBytes(), AttemptManifest.class));
                }
                folder.fileSystem().delete(folder.resolve(name).path());
            }
        }
        return manifests;
    }
}
