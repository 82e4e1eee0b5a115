package trotter.engine.builtin.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the arrays of an accumulator long enough for its groups. */
final class StateArrays {
    private StateArrays() {}

    static long[] atLeast(long[] states, int length) {
        return length <= states.length ? states : Arrays.copyOf(states, Math.max(length, 2 * states.length));
    }

    static double[] atLeast(double[] states, int length) {
        return length <= states.length ? states : Arrays.copyOf(states, Math.max(length, 2 * states.length));
    }

    static boolean[] atLeast(boolean[] states, int length) {
        return length <= states.length ? states : Arrays.copyOf(states, Math.max(length, 2 * states.length));
    }

    static <T> @Nullable T[] atLeast(@Nullable T[] states, int length) {
        return length <= states.length ? states : Arrays.copyOf(states, Math.max(length, 2 * states.length));
    }
}
