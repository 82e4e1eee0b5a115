package trotter.formats.file;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.jspecify.annotations.Nullable;

/**
 * Reads a large local file through a memory map. A system call copies the bytes twice, and on Arm the kernel's copy alone
 * can take a third of a scan. Only one window is mapped at a time, since mapped pages count as the process's memory.
 *
 * <p>An Arm JVM crashes if a file is cut during a compiled copy from its map. So files are mapped only where
 * {@code bin/tune.sh} has kept that copy from being compiled, and then it sets the least size to map.
 */
final class MappedChannel implements SeekableByteChannel {
    static final int WINDOW = 1 << 22;

    /** A shorter read costs less than a new window. */
    private static final int SHORTEST_MAPPED = 1 << 15;

    /** Java 17 has no public way to release a mapping before it is garbage collected. */
    private static final @Nullable MethodHandle RELEASE = findRelease();

    private final FileChannel file;
    private final long shortestMapped;
    private boolean canMap = RELEASE != null;

    private @Nullable ByteBuffer window;
    private long windowStart;
    private long position;

    /** @param leastFileBytes the least size to map, which is tiny while the class-data archive is trained */
    MappedChannel(FileChannel file, long leastFileBytes) {
        this.file = file;
        this.shortestMapped = Math.min(SHORTEST_MAPPED, leastFileBytes);
    }

    @Override
    public synchronized int read(ByteBuffer target) throws IOException {
        ByteBuffer mapped = window;
        if (mapped == null || position < windowStart || position >= windowStart + mapped.limit()) {
            mapped = canMap && target.remaining() >= shortestMapped ? map() : null;
        }
        int count = mapped == null ? file.read(target, position) : copy(mapped, target);
        position += Math.max(0, count);
        return count;
    }

    private @Nullable ByteBuffer map() throws IOException {
        unmap();
        long length = Math.min(WINDOW, file.size() - position);
        try {
            window = length <= 0 ? null : file.map(FileChannel.MapMode.READ_ONLY, position, length);
            windowStart = position;
        } catch (IOException refused) {
            // Some file systems cannot map. Any other cause shows again in the read that follows.
            canMap = false;
        }
        return window;
    }

    private int copy(ByteBuffer mapped, ByteBuffer target) throws IOException {
        int from = (int) (position - windowStart);
        int count = Math.min(target.remaining(), mapped.limit() - from);
        try {
            target.put(target.position(), mapped, from, count);
            throwPendingFault();
            // A file that was cut reads as zeros to the end of its last page.
            if (file.size() >= position + count) {
                target.position(target.position() + count);
                return count;
            }
        } catch (InternalError fault) {
            // The read below finds the cause: the file was cut, or the disk failed.
        }
        unmap();
        canMap = false;
        return file.read(target, position);
    }

    /**
     * Java 17 throws for a fault in mapped memory only when the thread next calls the JVM's runtime, which could be
     * anywhere. An array of arrays, if it has more than a few, is always made by such a call.
     */
    private static byte[][] throwPendingFault() {
        return new byte[8][0];
    }

    private void unmap() {
        ByteBuffer mapped = window;
        window = null;
        if (mapped != null && RELEASE != null) {
            try {
                RELEASE.invokeExact(mapped);
            } catch (Throwable refused) {
                canMap = false;
            }
        }
    }

    private static @Nullable MethodHandle findRelease() {
        try {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            return MethodHandles.publicLookup()
                    .findVirtual(unsafe, "invokeCleaner", MethodType.methodType(void.class, ByteBuffer.class))
                    .bindTo(instance.get(null));
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }

    @Override
    public synchronized long position() {
        return position;
    }

    @Override
    public synchronized SeekableByteChannel position(long position) {
        this.position = position;
        return this;
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return file.isOpen();
    }

    @Override
    public synchronized void close() throws IOException {
        unmap();
        file.close();
    }
}
