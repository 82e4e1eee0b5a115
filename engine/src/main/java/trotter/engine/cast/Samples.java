package trotter.engine.cast;

import org.jspecify.annotations.Nullable;
import trotter.engine.text.ValueText;

/** Values as messages show them: on one line, and short. */
public final class Samples {
    private static final int LENGTH = 60;

    private Samples() {}

    public static String of(@Nullable Object value) {
        String text = ValueText.of(value);
        StringBuilder sample = new StringBuilder();
        text.codePoints()
                .limit(LENGTH)
                .forEach(point -> sample.appendCodePoint(Character.isISOControl(point) ? ' ' : point));
        return sample.length() < text.length() ? sample + "..." : sample.toString();
    }
}
