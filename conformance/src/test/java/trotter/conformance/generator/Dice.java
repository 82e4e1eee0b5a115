package trotter.conformance.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The choices behind one script, and the counter that keeps its names apart. */
final class Dice {
    private final SplittableRandom random;
    private int names;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }
    /** Small numbers are far more likely than large ones. */
    int skewed(int bound) {
        return below(below(bound) + 1);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    String maybe(int chance, String text) {
        return percent(chance) ? text : "";
    }
    /** Between one and the given number of different choices, in any order. None if there are none. */
    <T> List<T> some(List<T> choices, int most) {
        List<T> shuffled = shuffled(choices);
        return new ArrayList<>(shuffled.subList(0, Math.min(shuffled.size(), between(1, most))));
    }

    <T> List<T> shuffled(List<T> choices) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, new Random(random.nextLong()));
        return shuffled;
    }

    <T> List<T> repeat(int least, int most, Supplier<T> maker) {
        return IntStream.range(0, between(least, most))
                .mapToObj(each -> maker.get())
                .toList();
    }

    String name(String prefix) {
        return prefix + ++names;
    }
}
