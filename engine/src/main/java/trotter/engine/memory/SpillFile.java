package trotter.engine.memory;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * A private file of blocks that threads append and read at once. It is made on first use. On Unix its name is removed
 * as it is opened, so nothing is left however the process ends.
 */
public final class SpillFile implements AutoCloseable {
    /** The JDK keeps a native buffer for each thread as large as its largest transfer. */
    private static final int TRANSFER_BYTES = 1 << 20;

    private final Path folder;
    private final LongConsumer spilled;
    private final AtomicLong size = new AtomicLong();
    private @Nullable FileChannel channel;

    /** @param spilled counts the bytes written */
    public SpillFile(Settings settings, LongConsumer spilled) {
        this.spilled = spilled;
        folder = folder(settings);
    }

    /** The folder for spill files: the one that is set, or else the JVM's temporary folder. */
    public static Path folder(Settings settings) {
        String set = settings.text(Setting.SPILL_FOLDER);
        return Path.of(set.isEmpty() ? System.getProperty("java.io.tmpdir") : set);
    }

    /** Returns the block's position. */
    public long append(byte[] block) {
        long position = size.getAndAdd(block.length);
        spilled.accept(block.length);
        try {
            for (int done = 0; done < block.length; ) {
                done += channel().write(part(block, done), position + done);
            }
        } catch (IOException failure) {
            throw failed(failure);
        }
        return position;
    }

    public byte[] read(long position, int length) {
        byte[] block = new byte[length];
        try {
            for (int done = 0; done < length; ) {
                int read = channel().read(part(block, done), position + done);
                if (read < 0) {
                    throw new EOFException("the file was cut short");
                }
                done += read;
            }
        } catch (IOException failure) {
            throw failed(failure);
        }
        return block;
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    private static ByteBuffer part(byte[] block, int from) {
        return ByteBuffer.wrap(block, from, Math.min(TRANSFER_BYTES, block.length - from));
    }

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            Path file = Files.createDirectories(folder)
                    .resolve("pig-" + Long.toHexString(new Random().nextLong()) + ".spill");
            channel = FileChannel.open(
                    file,
                    Set.of(
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        return channel;
    }

    private ScriptException failed(IOException cause) {
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        Diagnostic error = Diagnostic.error("cannot spill rows to " + folder + ": " + reason, null)
                .withNote("the job needs more room than memory has; free some space there, or SET "
                        + Setting.SPILL_FOLDER.key() + " to a folder on a larger local disk");
        return new ScriptException(List.of(error), cause);
    }
}
