package trotter.formats.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Reports what is wrong with the text that one LOAD reads. Each report is described only the first time. */
public record DataErrors(
        TextFile file, int loadId, @Nullable Span span, Warnings warnings) {

    /** What a message says of one event: what happened, the data, and what to do. */
    public record Event(String message, long offset, String sample, String fix) {}

    /**
     * Reports an event, and throws if its check is set to stop.
     *
     * @param check null for an event that never stops the job
     * @param kind the same for the repeats of an event
     */
    public void report(@Nullable Check check, String kind, long count, Supplier<Event> event) {
        Supplier<Diagnostic> describe = () -> {
            Event first = event.get();
            return Diagnostic.warning(first.message(), span)
                    .withNote(file.place(first.offset()) + ": " + first.sample())
                    .withNote(first.fix());
        };
        String key = "load " + loadId + " " + kind;
        if (check == null) {
            warnings.warn(key, count, describe);
        } else {
            warnings.report(check, key, count, describe);
        }
    }

    /** Adds what becomes of the data to a message, unless the check stops the job before that. */
    public String withOutcome(@Nullable Check check, String message, String outcome) {
        return check != null && warnings.stopsAt(check) ? message : message + ", so " + outcome;
    }

    /** Reports an event that one record shows. */
    public void reportRow(@Nullable Check check, String kind, FieldIndex index, int row, String message, String fix) {
        report(check, kind, 1, () -> new Event(message, index.offset(row), index.quote(row), fix));
    }

    /** Reports values that were not valid text, and shows the first bad byte of this one in its context. */
    public void badEncoding(String where, long count, long offset, byte[] data, int from, int length) {
        report(
                Check.ENCODING,
                "encoding " + where,
                count,
                () -> new Event(
                        "text in " + where + " is not valid " + file.encoding().name(),
                        offset,
                        Samples.quoteInvalid(data, from, length),
                        "name the file's encoding, such as: "
                                + declaring(file.transcoded() ? "UTF-8" : "windows-1252")
                                + "; unlike pig.text.encoding, that leaves other inputs alone"));
    }

    private String declaring(String encoding) {
        Dialect dialect = file.dialect();
        return dialect.style() == Dialect.Style.LINES || dialect.style() == Dialect.Style.CSV
                ? "give the loader the argument '" + Encoding.OPTION + " " + encoding + "'"
                : "load " + dialect.withEncoding(new Encoding(encoding)).using();
    }

    /** Reports values of one field that became null. */
    public void unreadable(String field, Type type, long count, long offset, Supplier<String> sample) {
        report(Check.VALUES, "values " + field, count, () -> {
            String shown = sample.get();
            String outcome = type.kind().isComplex() ? "it or a part of it became null" : "it became null";
            return new Event(
                    withOutcome(Check.VALUES, "a value of '" + field + "' cannot be read as " + type, outcome),
                    offset,
                    shown,
                    fix(field, type, shown.substring(1, shown.length() - 1)));
        });
    }

    private static String fix(String field, Type type, String value) {
        String asText = "load '" + field + "' as chararray and ";
        Kind kind = type.kind();
        if (value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")) {
            return "the value is quoted: load the file USING CSVExcelStorage";
        } else if (!value.equals(value.strip())
                && (kind == Kind.DATETIME
                        || kind == Kind.BOOLEAN
                        || kind == Kind.BIGINTEGER
                        || kind == Kind.BIGDECIMAL)) {
            return "the value has spaces around it: " + asText + "TRIM it before converting it";
        } else if (kind.isNumber() && value.matches("[-+]?[0-9][0-9.]*,[0-9]+")) {
            return "if the comma is a decimal comma, " + asText + "cast REPLACE(" + field
                    + ", ',', '.'); if it groups thousands, replace it with ''";
        } else if ((kind == Kind.INT || kind == Kind.LONG) && value.matches("[-+]?[0-9]+")) {
            return "it is too large: load '" + field + "' as " + (kind == Kind.INT ? "long" : "biginteger");
        } else if (kind.isNumber() && value.matches("[-+0-9.]+([,;|].*\\pL.*| .*\\pL.* .*)")) {
            return "it seems to hold several fields: name the file's delimiter in USING";
        } else if (kind.isNumber() && value.matches(".*[0-9].*")) {
            return "a number has no units, signs of currency or grouping: " + asText + "remove them with REPLACE";
        } else if (kind == Kind.DATETIME) {
            return "only ISO 8601 such as 2024-03-05T07:08 is read: for another form, " + asText
                    + "give its pattern to ToDate";
        } else if (kind == Kind.BOOLEAN) {
            return "only true and false are read: " + asText + "compare it";
        } else if (kind.isComplex()) {
            return "a tuple is written (a,b), a bag {(a),(b)} and a map [key#value]; to keep the text, load '" + field
                    + "' as chararray";
        }
        return "if such values stand for no value, null is right; to keep them, load '" + field + "' as chararray";
    }

    /** Reports a file whose first bytes show that it is not text in the expected encoding. */
    public void checkSignature(byte[] content, int length) {
        byte[] head = file.transcoded() ? file.head() : Arrays.copyOf(content, Math.min(length, FileSignatures.BYTES));
        String start = new String(head, StandardCharsets.ISO_8859_1);
        String expected = file.encoding().name();
        String shown = FileSignatures.encodingOf(start);
        String fix = shown == null
                ? FileSignatures.fixFor(start, file.data())
                : expected.contains(shown.replace("BE", "").replace("LE", ""))
                        ? null
                        : "it starts as " + shown + " does: " + declaring(shown);
        if (fix != null) {
            report(
                    Check.ENCODING,
                    "signature",
                    1,
                    () -> new Event(
                            "'" + file + "' is not " + expected + " text",
                            0,
                            Samples.quote(head, 0, Math.min(16, head.length)),
                            fix));
        }
    }
}
