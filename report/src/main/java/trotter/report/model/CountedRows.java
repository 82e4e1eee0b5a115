package trotter.report.model;

import java.util.List;

/** A number of rows, and how far it can be trusted. */
public record CountedRows(long count, Certainty certainty) {
    public static final CountedRows UNKNOWN = new CountedRows(0, Certainty.UNKNOWN);

    /** From most to least certain. */
    public enum Certainty {
        EXACT,
        AT_LEAST,
        UNKNOWN
    }

    /** @param whole whether the counting reached the end */
    public static CountedRows counted(long count, boolean whole) {
        if (whole) {
            return new CountedRows(count, Certainty.EXACT);
        }
        return count == 0 ? UNKNOWN : new CountedRows(count, Certainty.AT_LEAST);
    }

    public static CountedRows sum(List<CountedRows> all) {
        return counted(
                all.stream().mapToLong(CountedRows::count).sum(), all.stream().allMatch(CountedRows::isExact));
    }

    public boolean isExact() {
        return certainty == Certainty.EXACT;
    }

    public boolean isKnown() {
        return certainty != Certainty.UNKNOWN;
    }

    /** Of two counts of the same rows, the exact one, or else the higher lower bound. */
    public CountedRows or(CountedRows other) {
        return isExact() || (!other.isExact() && count >= other.count) ? this : other;
    }
}
