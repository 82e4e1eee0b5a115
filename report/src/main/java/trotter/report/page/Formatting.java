package trotter.report.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import trotter.language.source.TerminalText;
import trotter.report.model.CountedRows;
import trotter.report.model.ScriptPosition;
import trotter.report.model.StepRows;
import trotter.session.outcome.Quantities;

/** Formats counts, times and positions for the page. */
final class Formatting {
    private Formatting() {}

    static String rows(CountedRows rows) {
        return rows(rows, Quantities::grouped);
    }

    static String rowsIn(StepRows counts) {
        return counts.in().size() > 3
                ? rows(CountedRows.sum(counts.in()))
                : counts.in().stream().map(Formatting::rows).collect(Collectors.joining(" + "));
    }

    /** As in {@code 1,200 → 30}, rounded if that is what it takes to fit. */
    static String flow(StepRows counts, int characters) {
        String out = rows(counts.out());
        if (counts.in().isEmpty()) {
            return out;
        }
        String whole = rowsIn(counts) + " → " + out;
        List<CountedRows> in = counts.in().size() > 2 ? List.of(CountedRows.sum(counts.in())) : counts.in();
        String shorter =
                in.stream().map(rows -> rows(rows, Formatting::rounded)).collect(Collectors.joining(" + ")) + " → ";
        if (whole.length() <= characters) {
            return whole;
        }
        return shorter
                + (shorter.length() + out.length() <= characters ? out : rows(counts.out(), Formatting::rounded));
    }

    static String time(long nanos) {
        if (nanos < 1_000_000) {
            return "<1 ms";
        }
        long seconds = nanos / 1_000_000_000;
        if (seconds < 60) {
            return seconds == 0 ? nanos / 1_000_000 + " ms" : String.format(Locale.ROOT, "%.2f s", nanos / 1e9);
        }
        return Quantities.duration(seconds);
    }

    static String bytes(long bytes) {
        int unit = Math.min(4, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %cB", (double) bytes / (1L << (10 * unit)), "KMGT".charAt(unit - 1));
    }

    /** Never shows a small share as 0%, or nearly all as 100%. */
    static String percent(double share) {
        if (share > 0 && share < 0.01) {
            return "<1%";
        }
        return share > 0.99 && share < 1 ? ">99%" : Math.round(share * 100) + "%";
    }

    /** Names the file only if it is not the one that is listed first. */
    static String line(ScriptPosition position) {
        return (position.listing() == 0 ? "line " : fileName(position.file()) + ":") + position.line();
    }

    static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Cuts text to a number of character cells. */
    static String fit(String text, int cells) {
        return TerminalText.cut(TerminalText.visible(text.substring(0, Math.min(text.length(), 4 * cells))), cells);
    }

    private static String rows(CountedRows rows, LongFunction<String> format) {
        return rows.isKnown() ? (rows.isExact() ? "" : "≥") + format.apply(rows.count()) : "?";
    }

    private static String rounded(long number) {
        if (number < 10_000) {
            return Quantities.grouped(number);
        }
        int unit = Math.min(3, (Long.toString(number).length() - 1) / 3);
        return BigDecimal.valueOf(number, 3 * unit)
                        .round(new MathContext(3, RoundingMode.DOWN))
                        .stripTrailingZeros()
                        .toPlainString()
                + "kMB".charAt(unit - 1);
    }
}
