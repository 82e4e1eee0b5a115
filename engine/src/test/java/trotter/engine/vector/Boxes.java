package trotter.engine.vector;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Boxed values for tests to give and to compare. */
public final class Boxes {
    private Boxes() {}

    public static List<Object> values(Vector vector) {
        return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
    }

    /** A bag with a row for each value. */
    public static Bag bag(Object... values) {
        return Bag.of(Arrays.stream(values).map(value -> Tuple.of(value)).toList());
    }
}
