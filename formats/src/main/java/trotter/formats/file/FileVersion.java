package trotter.formats.file;

import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * What an input file was when it was listed. A file that has only grown since, as a log does, still holds that version.
 *
 * @param id null where it and the time cannot be compared, because another machine listed the file
 * @param checksum of a few samples of a local file's bytes, which tells an append from a longer rewrite; null if none
 *     was taken
 */
public record FileVersion(
        @Nullable String id,
        long modified,
        long bytes,
        @Nullable Long checksum) implements Serializable {
    private static final int SAMPLE_BYTES = 1024;

    static FileVersion of(FileSystem.Entry file) {
        return new FileVersion(file.id(), file.modified(), file.bytes(), null);
    }

    FileVersion withChecksum(Place file) {
        try {
            return new FileVersion(id, modified, bytes, checksum(file));
        } catch (IOException reportedWhenRead) {
            return this;
        }
    }

    FileVersion onAnotherMachine() {
        return new FileVersion(null, modified, bytes, checksum);
    }

    /** Whether the path leads to another file now, or to none. */
    boolean isUnlinked(FileSystem.@Nullable Entry now) {
        return now == null || (id != null && !id.equals(now.id()));
    }

    /** Whether the file that is there now starts with this version's bytes. */
    boolean isIn(Place file, FileSystem.Entry now) throws IOException {
        if (now.bytes() < bytes) {
            return false;
        }
        boolean sameSize = now.bytes() == bytes;
        if (id == null) {
            return checksum == null ? sameSize : checksum == checksum(file);
        }
        if (isUnlinked(now)) {
            // Some mounted file systems give a file a new inode number whenever the kernel has forgotten it.
            return file.isLocal()
                    && sameSize
                    && now.modified() == modified
                    && (checksum == null || checksum == checksum(file));
        }
        if (bytes == 0 || (sameSize && now.modified() == modified)) {
            return true;
        }
        // HDFS changes a file only at its end. A file system without ids can only have replaced it.
        return file.isLocal() ? !sameSize && checksum != null && checksum == checksum(file) : !id.isEmpty();
    }

    private long checksum(Place file) throws IOException {
        CRC32 sum = new CRC32();
        int size = (int) Math.min(SAMPLE_BYTES, bytes);
        try (SeekableByteChannel channel = file.fileSystem().open(file.path())) {
            for (long start : new long[] {0, (bytes - size) / 2, bytes - size}) {
                ByteBuffer sample = ByteBuffer.allocate(size);
                channel.position(start).read(sample);
                sum.update(sample.flip());
            }
        }
        return sum.getValue();
    }
}
