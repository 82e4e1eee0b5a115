package trotter.engine.vector;

import org.jspecify.annotations.Nullable;

/** Null flags, which are absent where no row is null. */
public final class Nulls {
    private Nulls() {}

    /** A lazy column stays unread if its source knows that it has none. */
    public static boolean @Nullable [] of(Vector values) {
        if (values instanceof LazyVector lazy) {
            return lazy.lacksNulls() ? null : of(lazy.loaded());
        }
        if (values instanceof NumberVector numbers) {
            return numbers.nulls();
        }
        if (values instanceof FixedPointVector fixed) {
            return fixed.counts().nulls();
        }
        if (values instanceof BytesVector text) {
            return text.nulls();
        }
        if (values instanceof DictionaryVector coded
                && (coded.dictionary() instanceof NumberVector
                        || coded.dictionary() instanceof FixedPointVector
                        || coded.dictionary() instanceof BytesVector)) {
            return coded.nulls(of(coded.dictionary()));
        }
        boolean[] nulls = new boolean[values.size()];
        boolean any = false;
        for (int i = 0; i < nulls.length; i++) {
            nulls[i] = values.isNull(i);
            any |= nulls[i];
        }
        return any ? nulls : null;
    }
    /** The result may be one of the arguments. */
    @SuppressWarnings("ShortCircuitBoolean")
    public static boolean @Nullable [] either(boolean @Nullable [] left, boolean @Nullable [] right, int size) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        boolean[] nulls = new boolean[size];
        for (int i = 0; i < size; i++) {
            nulls[i] = left[i] | right[i];
        }
        return nulls;
    }
}
