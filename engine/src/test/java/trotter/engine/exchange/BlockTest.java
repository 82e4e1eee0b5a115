package trotter.engine.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.memory.MemoryBudget;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.RandomRows;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.value.Tuple;

class BlockTest {
    @Test
    void aBlockGivesBackItsRows() {
        BlockEncoder encoder = new BlockEncoder();
        for (int seed = 0; seed < 300; seed++) {
            RandomRows random = new RandomRows(seed);
            List<Tuple> rows = random.rows(seed % 50, random.nextBoolean());
            Batch batch = random.nextBoolean() ? BatchBuilder.of(rows) : RandomRows.boxed(BatchBuilder.of(rows));
            // Printed forms also tell apart zones and scales, which equality does not.
            encoder.encode(batch);
            assertThat(RandomRows.tuples(BlockDecoder.decode(encoder.block(), List.of())))
                    .as("seed %d", seed)
                    .isEqualTo(rows)
                    .hasToString(rows.toString());
        }
    }

    @Test
    void aBlockOfSomeRowsOfAReusedBufferGivesThemBack() {
        BlockEncoder encoder = new BlockEncoder();
        BatchBuilder buffer = new BatchBuilder();
        int[] order = IntStream.range(0, 40).map(i -> i * 7 % 40).toArray();
        for (int seed = 0; seed < 400; seed++) {
            RandomRows random = new RandomRows(seed / 2);
            List<Tuple> rows = new ArrayList<>(random.rows(seed % 2 == 0 ? 15 : 25, seed % 5 == 0));
            buffer.clear();
            buffer.append(BatchBuilder.of(rows));
            List<Tuple> more = seed % 3 == 0
                    ? random.rows(40 - rows.size(), false)
                    : new RandomRows(seed / 2).rows(40 - rows.size(), false);
            buffer.append(BatchBuilder.of(more));
            rows.addAll(more);
            Batch all = buffer.build();
            encoder.start(all, order, 5, 40);
            for (Vector column : all.columns()) {
                encoder.addColumn(column, false);
            }
            assertThat(RandomRows.tuples(BlockDecoder.decode(encoder.block(), List.of())))
                    .as("seed %d", seed)
                    .isEqualTo(Arrays.stream(order, 5, 40).mapToObj(rows::get).toList());
        }
    }

    @Test
    void numbersOfAnyRangeAndSharedLowBitsComeBack() {
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            long base = random.nextLong();
            int unused = random.nextInt(64);
            int shift = random.nextInt(64);
            long[] values = random.longs(random.nextInt(5))
                    .map(bits -> base + (bits >> unused << shift))
                    .toArray();
            byte[] block = new byte[100];
            int end = NarrowNumbers.write(values, Rows.range(0, values.length), 0, values.length, block, 3);
            long[] read = new long[values.length];
            assertThat(NarrowNumbers.read(block, 3, read)).isEqualTo(end);
            assertThat(read).isEqualTo(values);
        }
    }

    @Test
    void writersWithDictionariesOfTheirOwnShareOne() {
        SharedDictionary dictionary = new SharedDictionary(new MemoryBudget(1 << 20));
        List<Batch> batches = List.of(
                Batch.of(4, VectorBuilder.of("b", null, "a", "b")),
                Batch.of(3, VectorBuilder.of("a text that is rather long", null, "a")));
        List<byte[]> blocks = new ArrayList<>();
        for (Batch batch : batches) {
            BlockEncoder encoder = new BlockEncoder();
            encoder.start(batch, Rows.range(0, batch.size()), 0, batch.size());
            encoder.addColumn(
                    dictionary.coder().apply(RandomRows.withDictionaries(batch).encoded(0)), true);
            blocks.add(encoder.block());
        }
        Batch read = BatchBuilder.concatenate(blocks.stream()
                .map(block -> BlockDecoder.decode(block, List.of(), column -> dictionary))
                .toList());
        assertThat(RandomRows.tuples(read)).isEqualTo(RandomRows.tuples(BatchBuilder.concatenate(batches)));
        assertThat(((DictionaryVector) read.encoded(0)).dictionary().size()).isEqualTo(3);
    }
}
