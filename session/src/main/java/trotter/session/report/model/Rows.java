package trotter.session.report.model;

import java.util.List;

/** A number of rows, and how far it can be trusted. */
public record Rows(long count, Certainty certainty) {
    public static final Rows UNKNOWN = new Rows(0, Certainty.UNKNOWN);

    /** Best first. */
    public enum Certainty {
        EXACT,
        AT_LEAST,
        UNKNOWN
    }

    /** @param whole whether the counting reached the end */
    public static Rows counted(long count, boolean whole) {
        if (whole) {
            return new Rows(count, Certainty.EXACT);
        }
        return count == 0 ? UNKNOWN : new Rows(count, Certainty.AT_LEAST);
    }

    public static Rows sum(List<Rows> all) {
        return counted(all.stream().mapToLong(Rows::count).sum(), all.stream().allMatch(Rows::isExact));
    }

    public boolean isExact() {
        return certainty == Certainty.EXACT;
    }

    public boolean isKnown() {
        return certainty != Certainty.UNKNOWN;
    }

    /** The more telling of two counts of the same rows. */
    public Rows or(Rows other) {
        return isExact() || (!other.isExact() && count >= other.count) ? this : other;
    }
}
