package trotter.engine.builtin.call;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Caches what is compiled from a text argument, such as a pattern, since that is mostly the same in every row. */
public abstract class Compiled<T> {
    private static final int KEPT = 256;

    private final Map<String, T> byText = new HashMap<>();
    private final Slice lastText = new Slice();
    private @Nullable T last;

    protected abstract T compile(String text);

    /** The text must be an argument, whose bytes never change. */
    public final T of(Slice text) {
        boolean samePlace =
                text.data() == lastText.data() && text.start() == lastText.start() && text.end() == lastText.end();
        return last != null && samePlace ? last : find(text);
    }

    private T find(Slice text) {
        if (last == null || text.length() != lastText.length() || !text.hasAt(text.start(), lastText)) {
            if (byText.size() == KEPT) {
                byText.clear();
            }
            String key = text.toString();
            T known = byText.get(key);
            last = known == null ? compile(key) : known;
            byText.put(key, last);
        }
        lastText.pointAt(text.data(), text.start(), text.end());
        return last;
    }
}
