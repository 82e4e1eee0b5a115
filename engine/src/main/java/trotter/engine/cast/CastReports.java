package trotter.engine.cast;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.engine.text.TextValues;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Tells the user of the values that a cast lost, once for each batch. */
final class CastReports {
    private final Warnings warnings;
    private final Span span;
    private final @Nullable String origin;

    CastReports(Warnings warnings, Span span, @Nullable String origin) {
        this.warnings = warnings;
        this.span = span;
        this.origin = origin;
    }
    /** Takes over the set of rows. */
    void unreadableText(BytesVector text, BitSet rows, Type target) {
        if (rows.isEmpty()) {
            return;
        }
        BitSet invalid = new BitSet();
        if (target.kind() == Kind.CHARARRAY || target.kind().isComplex()) {
            for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
                invalid.set(row, !Utf8.isValid(text.data(), text.starts()[row], text.lengths()[row]));
            }
        }
        report(
                Check.ENCODING,
                text,
                invalid,
                "bytes cast to " + target + " are not valid UTF-8",
                "if the file has another encoding, name it: SET " + Setting.TEXT_ENCODING.key() + " 'ISO-8859-1';");
        rows.andNot(invalid);
        unconvertible(text, rows, target);
    }

    void unconvertible(Vector values, BitSet rows, Type target) {
        if (!rows.isEmpty()) {
            report(
                    Check.VALUES,
                    values,
                    rows,
                    "a value cannot be read as " + target,
                    target.kind().isComplex() ? "it becomes null, in whole or in part" : "it becomes null");
        }
    }

    private void report(Check check, Vector values, BitSet rows, String message, String note) {
        if (!rows.isEmpty()) {
            warnings.report(check, span + " " + message, rows.cardinality(), () -> {
                Diagnostic diagnostic = Diagnostic.warning(message, span)
                        .withLabel("such as '" + Samples.of(values.get(rows.nextSetBit(0))) + "'");
                return (origin == null ? diagnostic : diagnostic.withNote(origin)).withNote(note);
            });
        }
    }

    void digitsAsYears(BytesVector text, Vector times) {
        for (int row = 0; row < text.size(); row++) {
            if (TextValues.isDigitsAsYear(text, times, row)) {
                int found = row;
                warnings.report(
                        Check.VALUES,
                        "year " + span,
                        1,
                        () -> Diagnostic.warning(Samples.quote(text, found) + " is read as a year", span)
                                .withNote(
                                        "use ToDate(text, 'yyyyMMdd'); if it is a spreadsheet's day number, export the column as ISO dates"));
            }
        }
    }
}
