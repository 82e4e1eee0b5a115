package trotter.engine.spill;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import trotter.engine.exchange.Exchange;
import trotter.engine.memory.MemoryBudget;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;

class BlockStoreTest {
    private static final int BLOCKS = 5000;
    private static final int WRITERS = 7;

    @Test
    void blocksKeepTheirOrderWhenEvenTheirListSpills() {
        Exchange exchange = new Exchange(0, 2, false);
        try (Spiller spiller = new Spiller(Settings.DEFAULTS.with(Setting.MEMORY_BYTES.key(), "10000"), 1);
                BlockStore store = new BlockStore(spiller)) {
            for (int i = 0; i < BLOCKS; i++) {
                store.write(
                        exchange,
                        1,
                        i % WRITERS,
                        ByteBuffer.allocate(16).putInt(8, i).array());
            }
            MemoryBudget memory = spiller.memory();
            assertThat(memory.tryReserve(0, memory.limit())).isTrue();

            List<Integer> read = new ArrayList<>();
            store.read(exchange, 1)
                    .forEachRemaining(block -> read.add(ByteBuffer.wrap(block).getInt(8)));
            assertThat(read)
                    .isEqualTo(IntStream.range(0, BLOCKS)
                            .boxed()
                            .sorted(Comparator.comparing(i -> i % WRITERS))
                            .toList());
            assertThat(memory.tryReserve(0, 0)).isTrue();
        }
    }

    @Test
    void aBlockStaysReservedUntilItIsRead() {
        Exchange exchange = new Exchange(0, 1, false);
        try (Spiller spiller = new Spiller(Settings.DEFAULTS, 1);
                BlockStore store = new BlockStore(spiller)) {
            for (int i = 0; i < 3; i++) {
                store.write(exchange, 0, 0, new byte[1000]);
            }
            store.read(exchange, 0).next();

            MemoryBudget memory = spiller.memory();
            assertThat(memory.tryReserve(0, 2000)).isTrue();
            assertThat(memory.tryReserve(0, 1999)).isFalse();
            store.drop(exchange.id());
            assertThat(memory.tryReserve(0, 0)).isTrue();
        }
    }
}
