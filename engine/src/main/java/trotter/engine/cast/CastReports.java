package trotter.engine.cast;

import java.math.BigDecimal;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.language.expression.Cast;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Tells the user of the values that a cast lost or changed, once for each batch. */
final class CastReports {
    private final Warnings warnings;
    private final Span span;
    private final Cast.Mode mode;
    private final @Nullable String origin;

    CastReports(Warnings warnings, Span span, Cast.Mode mode, @Nullable String origin) {
        this.warnings = warnings;
        this.span = span;
        this.mode = mode;
        this.origin = origin;
    }

    void text(BytesVector text, Losses losses, Type target) {
        BitSet unreadable = losses.rows(Loss.UNREADABLE);
        BitSet invalid = new BitSet();
        if (target.kind() == Kind.CHARARRAY || target.kind().isComplex()) {
            for (int row = unreadable.nextSetBit(0); row >= 0; row = unreadable.nextSetBit(row + 1)) {
                invalid.set(row, !Utf8.isValid(text.data(), text.starts()[row], text.lengths()[row]));
            }
        }
        report(
                Check.ENCODING,
                text,
                invalid,
                "bytes cast to " + target + " are not valid UTF-8",
                "if the file has another encoding, name it in its LOAD, as in PigStorage('\\t', '-encoding windows-1252')");
        unreadable.andNot(invalid);
        for (Loss loss : Loss.values()) {
            report(loss, text, losses.rows(loss), target);
        }
    }

    void unconvertible(Vector values, BitSet rows, Type target) {
        report(Loss.UNREADABLE, values, rows, target);
    }

    /** Reports the numbers that a cast to a whole type changed, unless the script wrote that cast. */
    void narrowed(Vector values, Vector results, Type target) {
        Kind kind = target.kind();
        if (mode == Cast.Mode.EXPLICIT || !kind.isWhole()) {
            return;
        }
        BitSet fractions = new BitSet(0);
        BitSet overflows = new BitSet(0);
        for (int row = 0; row < values.size(); row++) {
            if (!isSame(values, results, row)
                    && values.get(row) instanceof Number before
                    && results.get(row) instanceof Number after) {
                BigDecimal exact = (BigDecimal) NumberCasts.cast(before, Kind.BIGDECIMAL);
                if (exact == null || !exact.toBigInteger().equals(NumberCasts.cast(after, Kind.BIGINTEGER))) {
                    overflows.set(row);
                } else {
                    fractions.set(row, exact.stripTrailingZeros().scale() > 0);
                }
            }
        }
        report(Loss.FRACTION, values, fractions, target);
        if (!overflows.isEmpty()) {
            new NumberReports(warnings, span)
                    .overflow(
                            kind,
                            overflows.cardinality(),
                            () -> Samples.of(values.get(overflows.nextSetBit(0)))
                                    + (origin == null ? "" : " " + origin));
        }
    }

    /** A quick test for unboxed numbers, which saves the exact comparison. */
    private static boolean isSame(Vector values, Vector results, int row) {
        return values instanceof NumberVector before
                && results instanceof NumberVector after
                && (before.isFloating()
                        ? before.doubleAt(row) == (double) after.values()[row] && after.values()[row] != Long.MAX_VALUE
                        : before.values()[row] == after.values()[row]);
    }

    private void report(Loss loss, Vector values, BitSet rows, Type target) {
        if (rows.isEmpty() || (loss == Loss.FRACTION && mode == Cast.Mode.EXPLICIT)) {
            return;
        }
        if (loss == Loss.FRACTION && mode == Cast.Mode.IMPLICIT) {
            new NumberReports(warnings, span).implicitCast(target, rows.cardinality(), values.get(rows.nextSetBit(0)));
        } else {
            report(Check.VALUES, values, rows, "a value " + loss.outcome(target), loss.fix(target));
        }
    }

    private static String sample(Vector values, int row) {
        return values instanceof BytesVector text
                ? Samples.quoteInvalid(text.data(), text.starts()[row], text.lengths()[row])
                : "'" + Samples.of(values.get(row)) + "'";
    }

    private void report(Check check, Vector values, BitSet rows, String message, String note) {
        if (!rows.isEmpty()) {
            warnings.report(check, span + " " + message, rows.cardinality(), () -> {
                Diagnostic diagnostic =
                        Diagnostic.warning(message, span).withLabel("such as " + sample(values, rows.nextSetBit(0)));
                return (origin == null ? diagnostic : diagnostic.withNote(origin)).withNote(note);
            });
        }
    }
}
