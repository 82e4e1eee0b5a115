package trotter.diff;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Warnings;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.formats.file.DataFile;
import trotter.language.source.Diagnostic;
import trotter.language.type.TupleType;
import trotter.language.value.Tuple;

/** Turns what a loader reads from one file into {@link CanonicalText}. */
final class RowDecoder {
    /**
     * How the rows of one output are read.
     *
     * @param other the format of the output that it is compared with
     */
    record Rules(StoredFormat format, StoredFormat other, String delimiter, TextForms text) {
        /** Otherwise both outputs are compared as they print. */
        boolean comparesTypes() {
            return format == StoredFormat.JSON ? other == format : !format.isLines() && !other.isLines();
        }
    }

    private final Rules rules;
    private final DataFile file;
    private final Warnings warnings;
    private final ValueForms values;
    private final CsvRecords csv;
    private final @Nullable JsonValues json;

    RowDecoder(Rules rules, DataFile file, Warnings warnings) {
        this.rules = rules;
        this.file = file;
        this.warnings = warnings;
        values = new ValueForms(
                rules.text().options(), rules.format() == StoredFormat.BINARY && rules.other() == StoredFormat.BINARY);
        csv = new CsvRecords(rules.delimiter());
        json = rules.format() == StoredFormat.JSON ? new JsonValues() : null;
    }

    /** Appends a row's form, and tells whether there was one. A line of CSV may be only a part of a row. */
    boolean append(Batch rows, int row, StringBuilder form) {
        if (!rules.format().isLines()) {
            appendValue(rows.row(row), form);
            return true;
        }
        BytesVector lines = (BytesVector) rows.column(0);
        String line = CanonicalText.of(lines.data(), lines.starts()[row], lines.lengths()[row]);
        if (json != null) {
            return !line.isBlank() && appendJson(json, line, form);
        } else if (rules.format() == StoredFormat.TEXT) {
            warnOfQuotes(line);
            rules.text()
                    .appendLine(
                            line.endsWith("\r") ? line.substring(0, line.length() - 1) : line, rules.delimiter(), form);
            return true;
        }
        List<@Nullable String> fields = csv.add(line);
        if (fields != null) {
            rules.text().appendFields(fields, rules.other() != StoredFormat.TEXT, form);
        }
        return fields != null;
    }

    /** Fails if the file ended in the middle of a row. */
    void finish() {
        if (csv.isOpen()) {
            throw file.corrupt("CSV", "a quote is never closed; -format text compares the lines as they are", null);
        }
    }

    private boolean appendJson(JsonValues reader, String line, StringBuilder form) {
        try {
            appendValue(
                    reader.read(
                            line,
                            rules.comparesTypes()
                                    ? null
                                    : new TupleType(rules.text().schema())),
                    form);
            return true;
        } catch (IOException malformed) {
            throw file.corrupt(
                    "JSON with one object on each line",
                    "-format text compares the lines as they are; this is one of them: "
                            + ValueText.start(CanonicalText.shown(line), 60),
                    malformed);
        }
    }

    private void appendValue(Object row, StringBuilder form) {
        if (rules.comparesTypes()) {
            form.append(values.of(row));
            return;
        }
        List<@Nullable String> fields = new ArrayList<>();
        for (Object field : ((Tuple) row).fields()) {
            fields.add(field == null ? null : ValueForms.printed(field));
        }
        rules.text().appendFields(fields, rules.other() != StoredFormat.TEXT, form);
    }

    /** The lines of such a field would be compared apart from each other. */
    private void warnOfQuotes(String line) {
        int quote = line.lastIndexOf('"');
        if (quote >= 0
                && (quote == 0
                        || line.startsWith(
                                rules.delimiter(), quote - rules.delimiter().length()))
                && line.chars().filter(next -> next == '"').count() % 2 == 1) {
            warnings.warn(
                    CsvRecords.class,
                    1,
                    () -> Diagnostic.warning("a line of '" + file + "' ends inside quotes", null)
                            .withLabel("if this is CSV, add -format csv"));
        }
    }
}
