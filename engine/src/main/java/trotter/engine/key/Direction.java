package trotter.engine.key;

import java.util.ArrayList;
import java.util.List;

/** How one key column sorts. */
public enum Direction {
    ASCENDING,
    DESCENDING,

    /**
     * The order in which Apache Pig emits the keys of GROUP, JOIN and DISTINCT, that of their serialised bytes: text by
     * length first, numbers as unsigned bits, and null last.
     */
    SERIALISED;

    public static List<Direction> of(boolean[] descending) {
        List<Direction> directions = new ArrayList<>();
        for (boolean down : descending) {
            directions.add(down ? DESCENDING : ASCENDING);
        }
        return List.copyOf(directions);
    }
}
