package trotter.formats.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * An input file, with its size when it was listed.
 *
 * @param counter adds up the bytes that are read, if anything does
 */
public record DataFile(Place place, long bytes, @Nullable AtomicLong counter) implements Serializable {
    public DataFile(Place place, long bytes) {
        this(place, bytes, null);
    }

    public SeekableByteChannel open() throws IOException {
        SeekableByteChannel channel = place.fileSystem().open(place.path());
        return counter == null ? channel : new CountedChannel(channel, counter);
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
        Diagnostic problem = Diagnostic.error("'" + this + "' is cut short, corrupt or not " + format, null);
        return new ScriptException(List.of(detail == null ? problem : problem.withNote(detail)), cause);
    }

    @Override
    public String toString() {
        return place.toString();
    }
}
