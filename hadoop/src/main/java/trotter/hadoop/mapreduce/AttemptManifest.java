package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import trotter.engine.remote.JobSerializer;
import trotter.formats.file.Place;

/** What an attempt leaves for the client once all its files are whole. */
record AttemptManifest(int stage, int index, byte[] report, List<BlockFile> files) implements Serializable {
    private static final String UNFINISHED = "_";

    void post(Place folder, String name) throws IOException {
        Place unfinished = folder.resolve(UNFINISHED + name);
        try (OutputStream out = JobFolder.create(unfinished)) {
            out.write(JobSerializer.pack(this));
        }
        if (!folder.fileSystem().rename(unfinished.path(), folder.resolve(name).path())) {
            throw new IOException("cannot rename " + unfinished);
        }
    }

    /** Removes those that have arrived, so that the folder stays quick to list. */
    static List<AttemptManifest> collect(Place folder) throws IOException {
        List<AttemptManifest> receipts = new ArrayList<>();
        for (String name : folder.fileSystem().names(folder.path())) {
            if (!name.startsWith(UNFINISHED)) {
                try (InputStream in = JobFolder.open(folder.resolve(name))) {
                    receipts.add(JobSerializer.unpack(in.readAllBytes(), AttemptManifest.class));
                }
                folder.fileSystem().delete(folder.resolve(name).path());
            }
        }
        return receipts;
    }
}
