package trotter.formats.format;

import java.nio.charset.StandardCharsets;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;

/** Shows a piece of data in a message. */
public final class Samples {
    private static final int LONGEST_BYTES = 100;

    private Samples() {}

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

    public static String quote(BytesVector text, int row) {
        return quote(text.data(), text.starts()[row], text.lengths()[row]);
    }

    public static String quote(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return quote(encoded, 0, encoded.length);
    }
}
