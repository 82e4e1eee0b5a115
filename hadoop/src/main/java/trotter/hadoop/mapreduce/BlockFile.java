package trotter.hadoop.mapreduce;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;
import trotter.engine.exchange.Exchange;
import trotter.engine.task.Resources;
import trotter.formats.file.Place;

/**
 * A file of the blocks that one writer sent to one exchange. Each block is stored as its partition (int), sort key
 * (long), length (int) and bytes.
 *
 * @param partition the partition of all its blocks, or {@link #MIXED} if they differ
 */
record BlockFile(Place place, Exchange exchange, int writer, int partition, int blocks, long bytes)
        implements Serializable {
    static final int MIXED = -1;

    record Block(int partition, long order, byte[] bytes) {}

    /** The blocks of some files, one after another. Each file is open only while it is read. */
    static Iterable<Block> read(List<BlockFile> files, Resources resources) {
        return () -> blocks(files, resources).iterator();
    }

    static Iterator<byte[]> contents(List<BlockFile> files, Resources resources) {
        return blocks(files, resources).map(Block::bytes).iterator();
    }

    private static Stream<Block> blocks(List<BlockFile> files, Resources resources) {
        BlockReader reader = new BlockReader(files);
        resources.onClose(reader::close);
        return LongStream.range(0, files.stream().mapToLong(BlockFile::blocks).sum())
                .mapToObj(i -> reader.next());
    }

    /** Writes a block file. */
    static final class BlockWriter implements Closeable {
        private final DataOutputStream out;
        private BlockFile file;

        BlockWriter(Place place, Exchange exchange, int writer) throws IOException {
            out = new DataOutputStream(JobFolder.create(place));
            file = new BlockFile(place, exchange, writer, MIXED, 0, 0);
        }

        void write(Block block) throws IOException {
            out.writeInt(block.partition());
            out.writeLong(block.order());
            out.writeInt(block.bytes().length);
            out.write(block.bytes());
            int partition = file.blocks == 0 || file.partition == block.partition() ? block.partition() : MIXED;
            file = new BlockFile(
                    file.place,
                    file.exchange,
                    file.writer,
                    partition,
                    file.blocks + 1,
                    file.bytes + block.bytes().length);
        }

        BlockFile file() {
            return file;
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }

    private static final class BlockReader {
        private final Deque<BlockFile> files = new ArrayDeque<>();
        private @Nullable DataInputStream in;
        private int taken;

        BlockReader(List<BlockFile> all) {
            all.stream().filter(file -> file.blocks > 0).forEach(files::add);
        }

        Block next() {
            BlockFile file = files.element();
            try {
                DataInputStream open = in == null ? new DataInputStream(JobFolder.open(file.place)) : in;
                in = open;
                Block block = new Block(open.readInt(), open.readLong(), new byte[open.readInt()]);
                open.readFully(block.bytes());
                if (++taken == file.blocks) {
                    close();
                    files.remove();
                }
                return block;
            } catch (IOException failure) {
                throw file.place.cannot("read", failure);
            }
        }

        void close() {
            IOUtils.closeStream(in);
            in = null;
            taken = 0;
        }
    }
}
