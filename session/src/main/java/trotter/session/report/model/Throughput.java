package trotter.session.report.model;

import java.util.List;

/** The rows of each input of a step, and those of its result. */
public record Throughput(List<Rows> in, Rows out) {
    public boolean isExact() {
        return out.isExact() && in.stream().allMatch(Rows::isExact);
    }

    public boolean isKnown() {
        return out.isKnown() && in.stream().allMatch(Rows::isKnown);
    }
}
