package trotter.report.model;

import java.util.List;

/** The rows of each input of a step, and those of its result. */
public record Throughput(List<RowEstimate> in, RowEstimate out) {
    public boolean isExact() {
        return out.isExact() && in.stream().allMatch(RowEstimate::isExact);
    }

    public boolean isKnown() {
        return out.isKnown() && in.stream().allMatch(RowEstimate::isKnown);
    }
}
