package trotter.formats.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import trotter.engine.spill.Spiller;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * An input file, with its size when it was listed.
 *
 * @param version what reading it must give; null for a file that is read as it is
 * @param stored whether a STORE of this session wrote it
 * @param counter adds up the bytes that are read, if anything does
 * @param job lends its idle cores to the task that reads the file; null outside a task
 */
public record DataFile(
        Place place,
        long bytes,
        @Nullable FileVersion version,
        boolean stored,
        @Nullable AtomicLong counter,
        @Nullable Spiller job)
        implements Serializable {
    public DataFile(Place place, long bytes) {
        this(place, bytes, null, false, null, null);
    }

    /**
     * The file as one task reads it.
     *
     * @param elsewhere whether the task may be on another machine than the one that listed the file
     */
    public DataFile forTask(AtomicLong bytesRead, boolean elsewhere, Spiller job) {
        return new DataFile(
                place,
                bytes,
                version != null && elsewhere && place.isLocal() ? version.onAnotherMachine() : version,
                stored,
                bytesRead,
                job);
    }

    /** Opens the file to sample its bytes, so that a task can tell an append from a rewrite. */
    public DataFile withChecksum() {
        return version == null || bytes == 0 || !place.isLocal()
                ? this
                : new DataFile(place, bytes, version.withChecksum(place), stored, counter, job);
    }

    /** A local file ends where it did when it was listed. HDFS lists a file that is being written as too short. */
    public SeekableByteChannel open() throws IOException {
        SeekableByteChannel channel = place.fileSystem().open(place.path());
        boolean pinned = version != null && place.isLocal();
        try {
            if (pinned) {
                check(false);
            }
        } catch (ScriptException changed) {
            channel.close();
            throw changed;
        }
        return new InputChannel(channel, pinned ? bytes : InputChannel.TO_THE_END, counter);
    }

    /** After reading, fails unless the bytes were those of the listed version. */
    public void checkUnchanged() {
        // A local file that is open stays the same when another takes its name.
        check(place.isLocal());
    }

    void check(boolean mayBeUnlinked) {
        if (version == null) {
            return;
        }
        try {
            FileSystem.Entry now = place.fileSystem().find(place.path());
            if (!(mayBeUnlinked && version.isUnlinked(now)) && (now == null || !version.isIn(place, now))) {
                throw Diagnostic.error("input '" + this + "' was replaced or rewritten while the script read it", null)
                        .withLabel("run the script again once nothing else writes it, or LOAD a copy")
                        .withNote("a file that has a new time and has not grown counts as rewritten, also after touch")
                        .exception();
            }
        } catch (IOException failure) {
            throw place.cannot("read", failure);
        }
    }

    /** The stored bytes from an offset on, with no buffer. */
    public InputStream stream(long offset) throws IOException {
        SeekableByteChannel channel = open();
        try {
            return Channels.newInputStream(offset == 0 ? channel : channel.position(offset));
        } catch (IOException failure) {
            channel.close();
            throw failure;
        }
    }

    /** The error for a file that is not what its format demands. */
    public ScriptException corrupt(String format, @Nullable String detail, @Nullable Throwable cause) {
        Diagnostic error = Diagnostic.error("'" + this + "' is cut short, corrupt or not " + format, null);
        return (detail == null ? error : error.withNote(detail)).exception(cause);
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
