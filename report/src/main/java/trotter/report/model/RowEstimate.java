package trotter.report.model;

import java.util.List;

/** A number of rows, and how far it can be trusted. */
public record RowEstimate(long count, Certainty certainty) {
    public static final RowEstimate UNKNOWN = new RowEstimate(0, Certainty.UNKNOWN);

    /** Best first. */
    public enum Certainty {
        EXACT,
        AT_LEAST,
        UNKNOWN
    }

    /** @param whole whether the counting reached the end */
    public static RowEstimate counted(long count, boolean whole) {
        if (whole) {
            return new RowEstimate(count, Certainty.EXACT);
        }
        return count == 0 ? UNKNOWN : new RowEstimate(count, Certainty.AT_LEAST);
    }

    public static RowEstimate sum(List<RowEstimate> all) {
        return counted(
                all.stream().mapToLong(RowEstimate::count).sum(), all.stream().allMatch(RowEstimate::isExact));
    }

    public boolean isExact() {
        return certainty == Certainty.EXACT;
    }

    public boolean isKnown() {
        return certainty != Certainty.UNKNOWN;
    }

    /** The more telling of two counts of the same rows. */
    public RowEstimate or(RowEstimate other) {
        return isExact() || (!other.isExact() && count >= other.count) ? this : other;
    }
}
