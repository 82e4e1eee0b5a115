package trotter.formats.text.csv;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.formats.text.Numerals;
import trotter.formats.text.check.LiteralKind;
import trotter.language.source.Diagnostic;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Why a column is text although it seems to hold numbers or dates, and what to do about it. */
record Doubt(String reason, ColumnSample.Misfit misfit, String fix) {
    private static final Pattern DRESSED_NUMBER =
            Pattern.compile("[-+\u2212(]?(\\p{Sc}\\h?)?[-\u2212]?\\p{Nd}+([.,'\\h]\\p{Nd}{3})*"
                    + "([.,]\\p{Nd}+)?([eE][-+]\\d+)?(\\h?[\\p{Sc}%)-]|\\h\\p{L}{1,3})?");

    /**
     * @param name the column's in the header
     * @param isFirst whether the value is the column's first
     */
    static Doubt of(String name, Type type, ColumnSample.Misfit misfit, boolean isFirst) {
        String value = misfit.value();
        String fix = optionFor(name, type, value);
        if (fix == null && isCode(value)) {
            fix =
                    "it has a leading zero, or more digits than a double holds; if that does no harm, give the type with '-types'";
        } else if (fix == null) {
            fix = value.matches("(?s)(?!#).*\\p{Nd}.*")
                    ? "clean it with REPLACE, and cast the result"
                    : (isFirst
                                    ? "if that line is the header, add the option '-skip' with the number of lines above it; "
                                    : "")
                            + nullOption(value);
        }
        return new Doubt(
                "a value is not " + (type.kind().isNumber() ? "a plain number" : "a date of a known form"),
                misfit,
                fix);
    }

    /** The advice for a value that an option would make fit its type, or null if none is likely to. */
    static @Nullable String optionFor(String name, Type type, String value) {
        if (value.equals(name)) {
            return "the header is repeated there: if several files were joined, LOAD them as a folder instead";
        } else if (LiteralKind.isMissingMark(value)) {
            return nullOption(value);
        } else if (type.kind() == Kind.DATETIME) {
            return "give the pattern of such dates in an option like '-dateformat dd/MM/yy HH:mm'";
        } else if (type.kind().isNumber() && value.matches("-?\\d+([.,'\\h]\\d{3})*[.,'\\h]\\d+")) {
            return "name the decimal mark with the option '-decimal .' or '-decimal ,'; the other then groups thousands";
        }
        return null;
    }

    private static String nullOption(String value) {
        String escaped = value.replace("\\", "\\\\").replace("'", "\\'");
        return "if it stands for no value, add the option '-null " + Samples.of(escaped) + "'";
    }

    /** Whether it is a number, perhaps with grouping, a unit or an accountant's sign. */
    static boolean looksLikeNumber(String value) {
        return !Character.isLetter(value.charAt(0))
                && DRESSED_NUMBER.matcher(value).matches();
    }

    /** Whether it is digits that are text on purpose, such as a postcode or a long id. */
    static boolean isCode(String value) {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        LiteralKind kind = LiteralKind.ofValue(bytes, 0, bytes.length);
        return (kind == LiteralKind.CODE && Numerals.skipDigits(bytes, 1, bytes.length) == bytes.length)
                || (kind == LiteralKind.LARGE_LONG && bytes.length > LiteralKind.EXACT_DOUBLE_DIGITS);
    }

    /** @param fields those that are text for this reason */
    Diagnostic warning(List<String> fields) {
        StringJoiner types = new StringJoiner(",");
        for (String field : fields) {
            types.add(field + ":chararray");
        }
        return Diagnostic.warning(
                        "'" + String.join("', '", fields) + (fields.size() > 1 ? "' are" : "' is")
                                + " read as text, because " + reason,
                        null)
                .withNote(misfit.file().place(misfit.offset()) + ": " + Samples.quote(misfit.value()))
                .withNote(fix)
                .withNote("if text is right, say so with the option '-types " + types + "'");
    }
}
