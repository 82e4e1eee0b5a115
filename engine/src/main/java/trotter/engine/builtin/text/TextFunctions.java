package trotter.engine.builtin.text;

import java.util.IllegalFormatConversionException;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.MissingFormatArgumentException;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Compiled;
import trotter.engine.builtin.call.Slice;
import trotter.engine.builtin.call.SliceWriter;
import trotter.engine.text.ByteSearch;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Words;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.generator.PerCall;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** Functions that change, cut or join text. Those on bytes decode only where a character beyond ASCII matters. */
final class TextFunctions {
    private TextFunctions() {}

    @Builtin(
            name = "UPPER",
            doc = "The text in upper case, which may be longer.",
            example = "UPPER('straße')",
            gives = "STRASSE")
    static Slice upper(Slice text, SliceWriter writer) {
        return text.isAscii()
                ? flipCase(writer.append(text).finish(), 'a')
                : Slice.of(text.toString().toUpperCase(Locale.ROOT));
    }

    @Builtin(name = "LOWER", doc = "The text in lower case.", example = "LOWER('Pig')", gives = "pig")
    static Slice lower(Slice text, SliceWriter writer) {
        return text.isAscii()
                ? flipCase(writer.append(text).finish(), 'A')
                : Slice.of(text.toString().toLowerCase(Locale.ROOT));
    }

    @Builtin(
            name = "UCFIRST",
            doc = "The text with its first letter in upper case.",
            example = "UCFIRST('pig latin')",
            gives = "Pig latin")
    static String upperFirst(String text) {
        return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    @Builtin(
            name = "LCFIRST",
            doc = "The text with its first letter in lower case.",
            example = "LCFIRST('PIG')",
            gives = "pIG")
    static String lowerFirst(String text) {
        return text.isEmpty() ? text : Character.toLowerCase(text.charAt(0)) + text.substring(1);
    }

    @Builtin(
            name = "TRIM",
            doc = "The text without spaces, tabs and other control characters at either end.",
            example = "TRIM('  a b  ')",
            gives = "a b")
    static Slice trim(Slice text) {
        return stripEnd(stripStart(text, 0), 0);
    }

    @Builtin(name = "LTRIM", doc = "The text without leading spaces. Tabs stay.", example = "LTRIM('  a')", gives = "a")
    static Slice trimStart(Slice text) {
        return stripStart(text, ' ');
    }

    @Builtin(
            name = "RTRIM",
            doc = "The text without trailing spaces. Tabs stay.",
            example = "RTRIM('a  ')",
            gives = "a")
    static Slice trimEnd(Slice text) {
        return stripEnd(text, ' ');
    }

    @Builtin(
            name = "SUBSTRING",
            doc =
                    "The text from `start` up to, but not including, `end`. The end may lie past the text. A start that is negative or past the text gives null.",
            example = "SUBSTRING('abcdef', 1, 4)",
            gives = "bcd")
    static @Nullable Slice substring(Slice text, int start, int end) {
        int last = Math.min(end, text.length());
        if (start < 0 || start > last) {
            return null;
        } else if (ByteSearch.isAscii(text.data(), text.start(), text.start() + last)) {
            return text.cut(text.start() + start, text.start() + last);
        }
        String decoded = text.toString();
        return start > decoded.length() ? null : Slice.of(decoded.substring(start, Math.min(end, decoded.length())));
    }

    @Builtin(
            name = "CONCAT",
            forms = {
                @Form(takes = "bytearray first, bytearray second, bytearray others...", returns = "bytearray"),
                @Form(
                        takes = "chararray first, chararray second, chararray others...",
                        returns = "chararray",
                        also = "StringConcat")
            },
            doc = "The arguments one after another.",
            example = "CONCAT('pig', '-', 'latin')",
            gives = "pig-latin")
    static Slice concatenate(SliceWriter writer, Slice... parts) {
        for (Slice part : parts) {
            writer.append(part);
        }
        return writer.finish();
    }

    @Builtin(
            name = "SPRINTF",
            mayFail = true,
            doc =
                    "The values laid out by Java's `Formatter`. They are not converted, so `%f` needs a float, double or bigdecimal.",
            example = "SPRINTF('%s: %05.1f', 'pig', 2.25)",
            gives = "pig: 002.3")
    static String format(Slice format, Formats formats, Object... values) {
        String text = formats.of(format).print(values);
        return text == null ? formatInJava(format.toString(), values) : text;
    }

    private static String formatInJava(String format, Object[] values) {
        Object[] printable = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            printable[i] = values[i] instanceof Number || values[i] instanceof Boolean
                    ? values[i]
                    : ValueText.of(ValueText.mapAsInJava(values[i]));
        }
        try {
            return String.format(Locale.ROOT, format, printable);
        } catch (IllegalFormatConversionException mismatch) {
            throw new IllegalArgumentException(
                    "%" + mismatch.getConversion() + " cannot print a value of this type; cast it, or use %s",
                    mismatch);
        } catch (MissingFormatArgumentException missing) {
            throw new IllegalArgumentException("no value is given for " + missing.getFormatSpecifier(), missing);
        } catch (IllegalFormatException malformed) {
            throw new IllegalArgumentException(
                    "the format is malformed (" + malformed.getMessage() + "); a percent sign is written %%",
                    malformed);
        }
    }

    @Builtin(
            name = "UniqueID",
            pure = false,
            schema = "uniqueIdField",
            doc =
                    "A text that differs on every row of a job: the task's number, a dash and the row's number in that task.",
            example = "SIZE(STRSPLIT(UniqueID(), '-'))",
            gives = "2")
    static String uniqueId(CallSite site, Counter rows) {
        return site.task().number() + "-" + rows.next++;
    }

    static Field uniqueIdField(Schema arguments) {
        return new Field("uniqueid", SimpleType.CHARARRAY);
    }

    @PerCall
    static final class Formats extends Compiled<SimpleFormat> {
        @Override
        protected SimpleFormat compile(String text) {
            return new SimpleFormat(text);
        }
    }

    @PerCall
    static final class Counter {
        private long next;
    }

    /** Changes the case of the 26 letters from {@code first} on, in ASCII text from a writer. */
    private static Slice flipCase(Slice text, char first) {
        for (int at = text.start(); at < text.end(); at += Long.BYTES) {
            Words.write(text.data(), at, ByteSearch.flipCase(Words.read(text.data(), at), first));
        }
        return text;
    }

    /** Drops the leading characters that lie between {@code lowest} and the space. */
    private static Slice stripStart(Slice text, int lowest) {
        int at = text.start();
        while (at < text.end() && text.data()[at] >= lowest && text.data()[at] <= ' ') {
            at++;
        }
        return text.cut(at, text.end());
    }

    private static Slice stripEnd(Slice text, int lowest) {
        int at = text.end();
        while (at > text.start() && text.data()[at - 1] >= lowest && text.data()[at - 1] <= ' ') {
            at--;
        }
        return text.cut(text.start(), at);
    }
}
