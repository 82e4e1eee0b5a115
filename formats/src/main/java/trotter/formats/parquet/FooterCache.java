package trotter.formats.parquet;

import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileVersion;
import trotter.formats.typed.BufferPool;
import trotter.formats.typed.FileWindow;

/** The footers that a LOAD used last, so that planning and all of a file's splits read each one once. */
final class FooterCache {
    /** As stored. The decoded schema of a small footer takes several times as much. */
    private static final long MOST_BYTES = 8 << 20;

    private final Map<String, Footer> footers = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<String, Footer.Encoded> fromClient;
    private long bytes;

    /** @param fromClient in a cluster's task, the {@link #encoded} footers that planning has read */
    FooterCache(Map<String, Footer.Encoded> fromClient) {
        this.fromClient = fromClient;
    }

    synchronized Map<String, Footer.Encoded> encoded() {
        Map<String, Footer.Encoded> all = new HashMap<>();
        footers.forEach((key, footer) -> all.put(key, footer.encoded()));
        return all;
    }

    Footer of(DataFile file) throws IOException {
        Footer footer = find(key(file));
        if (footer != null) {
            return footer;
        }
        try (FileWindow window = new FileWindow(file, new BufferPool())) {
            return of(file, window);
        }
    }

    /** The same for a file that is open. */
    Footer of(DataFile file, FileWindow window) throws IOException {
        String key = key(file);
        Footer footer = find(key);
        if (footer == null) {
            Footer.Encoded sent = fromClient.get(key);
            footer = sent == null ? Footer.read(file, window) : new Footer(sent);
            keep(key, footer);
        }
        return footer;
    }

    private static String key(DataFile file) {
        FileVersion version = file.version();
        return file.place().uri() + " " + file.bytes()
                + (version == null ? "" : " " + version.modified() + " " + version.checksum());
    }

    private synchronized @Nullable Footer find(String key) {
        return footers.get(key);
    }

    private synchronized void keep(String key, Footer footer) {
        bytes += footers.putIfAbsent(key, footer) == null ? footer.bytes() : 0;
        for (Iterator<Footer> oldest = footers.values().iterator(); bytes > MOST_BYTES && footers.size() > 1; ) {
            bytes -= oldest.next().bytes();
            oldest.remove();
        }
    }
}
