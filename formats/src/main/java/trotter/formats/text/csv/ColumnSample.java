package trotter.formats.text.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.vector.BytesVector;
import trotter.formats.text.TextFile;
import trotter.formats.text.check.LiteralKind;
import trotter.language.source.Diagnostic;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** The types that all the sampled values of one column fit. */
final class ColumnSample {
    /** As many of the first values are kept, to tell why a column is text. */
    private static final int KEPT = 20;

    private static final String DATE_NAME = "(?s).*(Date|(?i:(?<![a-z])(date|day$|at$))).*";

    private final CsvOptions options;

    /** The best first. */
    private final List<CsvValues.Target> fitting = new ArrayList<>();

    private final List<String> firstValues = new ArrayList<>();
    private @Nullable Misfit noNumber;
    private @Nullable Misfit noDate;
    private @Nullable Misfit first;
    private boolean hasTimes;
    private boolean hasOffsets;

    /** A value, and where its row starts. */
    record Misfit(String value, TextFile file, long offset) {}

    ColumnSample(CsvOptions options) {
        this.options = options;
    }

    /** @param offsets where each row starts in the file */
    void add(BytesVector text, CsvValues values, TextFile file, IntToLongFunction offsets) {
        for (int row = 0; row < text.size() && firstValues.size() < KEPT; row++) {
            if (text.lengths()[row] > 0) {
                firstValues.add(text.stringAt(row));
                if (first == null) {
                    first = new Misfit(text.stringAt(row), file, offsets.applyAsLong(row));
                    propose(first.value());
                }
            }
        }
        for (Iterator<CsvValues.Target> targets = fitting.iterator(); targets.hasNext(); ) {
            CsvValues.Target target = targets.next();
            BitSet misfits = new BitSet();
            values.read(text, target, misfits);
            int row = misfits.nextSetBit(0);
            if (row >= 0) {
                targets.remove();
                Misfit misfit = new Misfit(text.stringAt(row), file, offsets.applyAsLong(row));
                noNumber = target.type().kind().isNumber() ? misfit : noNumber;
                noDate = target.type() == SimpleType.DATETIME ? misfit : noDate;
            } else if (target.type() == SimpleType.DATETIME && target.datePattern() == null) {
                noteIsoParts(text);
            }
        }
    }

    private void noteIsoParts(BytesVector text) {
        for (int row = 0; row < text.size() && !hasOffsets; row++) {
            int start = text.starts()[row];
            for (int i = CsvDates.DATE_LENGTH + 1; i < text.lengths()[row]; i++) {
                byte next = text.data()[start + i];
                hasTimes = true;
                hasOffsets |= next == '+' || next == '-' || next > ':';
            }
        }
    }

    private void propose(String value) {
        if (options.dateFormat != null) {
            fitting.add(dates(options.dateFormat));
        }
        for (Type type : List.of(SimpleType.INFERRED_BOOLEAN, SimpleType.INFERRED_LONG, SimpleType.DOUBLE)) {
            fitting.add(new CsvValues.Target(type, true, null));
        }
        if (mayBeDate(value)) {
            fitting.add(dates(null));
            for (String pattern : options.dateFormat == null ? CsvDates.patterns(value) : List.<String>of()) {
                fitting.add(dates(pattern));
            }
        }
    }

    /** A quick test that spares most files the loading of the classes for dates. */
    private static boolean mayBeDate(String value) {
        int gaps = 0;
        for (int i = 0; i < value.length(); i++) {
            gaps += "-/. ".indexOf(value.charAt(i)) >= 0 ? 1 : 0;
        }
        return gaps >= 2 && Character.isDigit(value.charAt(0));
    }

    private static CsvValues.Target dates(@Nullable String pattern) {
        return new CsvValues.Target(SimpleType.DATETIME, true, pattern);
    }

    /** Whether more values could still change the type. */
    boolean isOpen() {
        return first == null || !fitting.isEmpty() || firstValues.size() < KEPT;
    }

    CsvValues.Target target() {
        if (fitting.isEmpty() || hasAmbiguousDates()) {
            return new CsvValues.Target(SimpleType.CHARARRAY, true, options.dateFormat);
        }
        CsvValues.Target best = fitting.get(0);
        String pattern = best.datePattern();
        if (best.type() != SimpleType.DATETIME || (pattern == null ? hasOffsets : pattern.matches(".*[Zz].*"))) {
            return best;
        }
        // A STORE then keeps a date a date, and a clock's time without an offset.
        boolean times = pattern == null ? hasTimes : pattern.matches(".*[HhKkmsS].*");
        return new CsvValues.Target(times ? CsvDates.LOCAL_TIME : CsvDates.DATE, true, pattern);
    }

    private boolean hasAmbiguousDates() {
        return fitting.size() == 2
                && fitting.get(0).datePattern() != null
                && fitting.get(1).datePattern() != null;
    }

    /** A warning if the column is named for dates, and holds what a spreadsheet makes of those from 1979 to 2064. */
    @Nullable
    Diagnostic dayNumbers(String name, String field) {
        if (first == null
                || !target().type().kind().isNumber()
                || first.value().length() < 5
                || !name.matches(DATE_NAME)) {
            return null;
        }
        for (String value : firstValues) {
            if (!value.matches("(29|[345]\\d)\\d{3}([.,]\\d+)?")) {
                return null;
            }
        }
        return Diagnostic.warning("'" + field + "' is read as numbers, but seems to hold a spreadsheet's dates", null)
                .withNote(first.file().place(first.offset()) + ": " + Samples.quote(first.value()))
                .withNote("export the column as dates; if numbers are right, say so with the option '-types " + field
                        + ":" + target().type() + "'");
    }

    /** Why a column that seems to hold numbers or dates is text, and what would change that. Null for any other. */
    @Nullable
    Doubt doubt(String name) {
        if (first == null || (!fitting.isEmpty() && !hasAmbiguousDates())) {
            return null;
        } else if (hasAmbiguousDates()) {
            return new Doubt(
                    "the day and the month could change places",
                    first,
                    "add the option '-dateformat " + fitting.get(0).datePattern() + "' or '-dateformat "
                            + fitting.get(1).datePattern() + "'");
        }
        int words = 0;
        int numbers = 0;
        int dates = 0;
        boolean codes = noNumber != null && Doubt.isCode(noNumber.value());
        boolean fractions = false;
        for (String value : firstValues) {
            codes |= Doubt.isCode(value);
            fractions |= value.indexOf('.') >= 0;
            if (mayBeDate(value) && CsvDates.looksLikeDate(value)) {
                dates++;
            } else if (Doubt.looksLikeNumber(value)) {
                numbers++;
            } else if (!LiteralKind.isMissingMark(value)) {
                words++;
            }
        }
        if (dates > 0 && dates >= words + numbers) {
            return Doubt.of(name, SimpleType.DATETIME, noDate == null ? first : noDate, false);
        }
        return numbers > 0 && numbers >= words + dates && noNumber != null && (fractions || !codes)
                ? Doubt.of(name, SimpleType.DOUBLE, noNumber, noNumber.equals(first))
                : null;
    }
}
