package trotter.engine.cast;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;

/** Values as messages show them: on one line, and short. */
public final class Samples {
    private static final int LONGEST_BYTES = 80;

    private Samples() {}

    /** A boxed value, without quotes. */
    public static String of(@Nullable Object value) {
        TextBuffer text = new TextBuffer().appendValue(value);
        String quoted = quote(text.array(), 0, text.size());
        return quoted.substring(1, quoted.length() - 1);
    }

    /** The start of a value in quotes. Control characters and bytes that are not UTF-8 are shown as escapes. */
    public static String quote(byte[] data, int from, int length) {
        StringBuilder shown = new StringBuilder("'");
        int end = from + length;
        int at = from;
        while (at < end && at - from < LONGEST_BYTES) {
            int lead = data[at] & 0xFF;
            int size = Math.min(end - at, lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
            String character = new String(data, at, size, StandardCharsets.UTF_8);
            if (Utf8.isValid(data, at, size) && !Character.isISOControl(character.charAt(0))) {
                shown.append(character);
                at += size;
            } else {
                int known = "\t\n\r".indexOf(lead);
                shown.append('\\')
                        .append(
                                known >= 0
                                        ? "tnr".substring(known, known + 1)
                                        : "x"
                                                + Integer.toHexString(0x100 | lead)
                                                        .substring(1));
                at++;
            }
        }
        return shown.append(at < end ? "...'" : "'").toString();
    }

    /** Like {@link #quote}, but from shortly before the first byte that is not UTF-8. */
    public static String quoteInvalid(byte[] data, int from, int length) {
        int start = Math.max(from, Utf8.firstInvalid(data, from, length) - LONGEST_BYTES / 2);
        while (start > from && (data[start] & 0xC0) == 0x80) {
            start--;
        }
        String quoted = quote(data, start, from + length - start);
        return start == from ? quoted : "'..." + quoted.substring(1);
    }

    public static String quote(BytesVector text, int row) {
        return quote(text.data(), text.starts()[row], text.lengths()[row]);
    }

    public static String quote(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return quote(encoded, 0, encoded.length);
    }
}
