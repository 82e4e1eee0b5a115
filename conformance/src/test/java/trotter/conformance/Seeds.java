package trotter.conformance;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The seeds of a random test, which {@code -Dseeds=FIRST-LAST} or {@code -Dseeds=ONE,ANOTHER} replace. */
final class Seeds {
    private Seeds() {}

    static LongStream orFirst(int count) {
        return Arrays.stream(System.getProperty("seeds", "1-" + count).split(","))
                .map(range -> range.split("-", 2))
                .flatMapToLong(
                        ends -> LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1])));
    }
}
