package trotter.formats.parquet;

import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileVersion;
import trotter.formats.typed.BufferPool;

/** The footers that a LOAD used last, so that planning and all of a file's splits read each one once. */
final class FooterCache {
    /** As stored. The decoded schema of a small footer takes several times as much. */
    private static final long MOST_BYTES = 8 << 20;

    private final Map<String, Footer> footers = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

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
            footer = Footer.read(file, window);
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
