package trotter.report.model;

import java.util.List;

/** The rows of each input of a step, and those of its result. */
public record StepRows(List<CountedRows> in, CountedRows out) {
    public boolean isExact() {
        return out.isExact() && in.stream().allMatch(CountedRows::isExact);
    }

    public boolean isKnown() {
        return out.isKnown() && in.stream().allMatch(CountedRows::isKnown);
    }
}
