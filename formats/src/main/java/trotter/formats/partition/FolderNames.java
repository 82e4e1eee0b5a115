package trotter.formats.partition;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.TextBuffer;
import trotter.engine.text.Utf8;
import trotter.engine.text.ValueText;
import trotter.formats.file.LocalNames;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;

/** Writes and reads the two halves of a folder's name {@code key=value}, with Hive's escapes. */
final class FolderNames {
    static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    /** Hive escapes these, and the control characters. */
    private static final String SPECIAL = "\"#%'*/:=?\\{[]^\u007F";

    private FolderNames() {}

    /** A field's name as a key. LOAD would skip a folder that started with a dot or an underscore. */
    static String key(String name) {
        return escape(name.getBytes(StandardCharsets.UTF_8), name.startsWith(".") || name.startsWith("_"));
    }

    /** A value as it follows the key. A datetime at the start of a day in the given zone is written as its date. */
    static String value(@Nullable Object value, DateTimeZone zone) {
        if (value == null) {
            return NULL;
        }
        if (value instanceof Bytes bytes) {
            return escape(bytes.array(), bytes.toString().equals(NULL));
        }
        String text = value instanceof Timestamp time
                ? dateOrTime(new Timestamp(time.millis(), time.micros(), zone))
                : value instanceof BigDecimal decimal ? decimal.toPlainString() : ValueText.of(value);
        return escape(text.getBytes(StandardCharsets.UTF_8), text.equals(NULL));
    }

    private static String dateOrTime(Timestamp time) {
        DateTime joda = time.toJoda();
        return time.micros() == 0 && joda.equals(joda.withTimeAtStartOfDay())
                ? joda.toLocalDate().toString()
                : time.toString();
    }

    /** Text beyond ASCII stays as it is, since Hive and Spark would read each escaped byte as a character. */
    private static String escape(byte[] text, boolean alsoFirst) {
        boolean valid = Utf8.isValid(text, 0, text.length);
        TextBuffer name = new TextBuffer(text.length);
        for (int i = 0; i < text.length; i++) {
            byte next = text[i];
            if (next < 0 ? !valid : (next < ' ' || SPECIAL.indexOf(next) >= 0 || (i == 0 && alsoFirst))) {
                name.append('%').append(HexFormat.of().withUpperCase().toHexDigits(next));
            } else {
                name.append(next);
            }
        }
        return name.toString();
    }

    /** The bytes that a key or a value stands for. A percent sign that starts no escape is itself. */
    static Bytes unescape(String written) {
        byte[] text = LocalNames.bytes(written);
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (int i = 0; i < text.length; i++) {
            if (text[i] == '%'
                    && i + 2 < text.length
                    && HexFormat.isHexDigit(text[i + 1])
                    && HexFormat.isHexDigit(text[i + 2])) {
                plain.write(HexFormat.fromHexDigit(text[i + 1]) << 4 | HexFormat.fromHexDigit(text[i + 2]));
                i += 2;
            } else {
                plain.write(text[i]);
            }
        }
        return new Bytes(plain.toByteArray());
    }
}
