package trotter.engine.planner;

import java.util.List;
import java.util.function.ToLongFunction;
import trotter.engine.estimate.Estimates;
import trotter.language.explain.JoinMethod;
import trotter.language.optimiser.JoinCosts;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;

/** Chooses how each JOIN and CROSS runs, from the estimated sizes of its sides. */
record JoinMethods(StageGraph graph, Sizing sizing, Estimates estimates, RuntimeFilters filters) {
    /** A side that is not built filters those that have this many times as many keys as it has rows. */
    private static final int FILTERED_RATIO = 2;

    /** Where an outer join would build a side this many times as large as the one that it keeps, it shuffles both. */
    private static final int LOPSIDED = 4;

    /** A measured side may have to wait in an exchange, which is not worth it to spare one this many times smaller. */
    private static final int MEASURED_RATIO = 8;

    /** A filter that is taken to keep half of the rows may keep them all. */
    private static final int GUESS_ERROR = 2;

    /** @param parallel the number of part files that the script asks for, or zero */
    JoinMethod choose(Join join, int parallel) {
        if (sizing.small() && !isCross(join)) {
            return join.replicated() ? new JoinMethod.Broadcast(0) : new JoinMethod.Shuffle(false);
        }
        JoinMethod shuffle = new JoinMethod.Shuffle(join.hint() == Join.Hint.SKEWED);
        boolean mustBroadcast = isCross(join) || join.replicated();
        if (parallel > 0 && !mustBroadcast) {
            return shuffle;
        }
        int streamed = streamedSide(join, mustBroadcast, -1);
        if (!mustBroadcast && join.sides().size() == 2 && filters.isEnabled()) {
            int cheaper = costOfHolding(join, 0) <= costOfHolding(join, 1) ? 0 : 1;
            for (int side : List.of(cheaper, 1 - cheaper)) {
                if (isWorthMeasuring(join, side, streamed == 1 - side)) {
                    boolean holdsOther = streamedSide(join, false, 1 - side) == side;
                    return new JoinMethod.Adaptive(side, holdsOther ? new JoinMethod.Broadcast(side) : shuffle);
                }
            }
        }
        return streamed < 0 ? shuffle : new JoinMethod.Broadcast(streamed);
    }

    private static boolean isCross(Join join) {
        return join.sides().get(0).keys().isEmpty();
    }

    /**
     * The side that is best streamed past broadcasts of the others, or a negative number if they would not fit.
     *
     * @param excluded a side that must not be chosen, or a negative number
     */
    private int streamedSide(Join join, boolean mustBroadcast, int excluded) {
        List<Join.Side> sides = join.sides();
        // A size that cannot be known rules a broadcast out, unless the script asks for one or a CROSS needs it.
        ToLongFunction<Plan> sizes = mustBroadcast ? estimates::likelyBytes : estimates::bytes;
        long total = join.inputs().stream().mapToLong(sizes).sum();
        int best = -1;
        double least = Double.MAX_VALUE;
        for (int i = 0; i < sides.size(); i++) {
            long others = total - sizes.applyAsLong(sides.get(i).input());
            if (i != excluded && !join.isPadded(i) && (isCross(join) || others <= room())) {
                if (join.replicated()) {
                    return i;
                }
                boolean lopsided = sides.get(i).preserved()
                        && others > sizing.splitBytes()
                        && others / LOPSIDED > total - others
                        && !isFiltered(join, 1 - i, i);
                double cost = isCross(join) ? (double) others : JoinCosts.ofStreaming(join, i, estimates);
                if (cost < least && !lopsided) {
                    best = i;
                    least = cost;
                }
            }
        }
        return best;
    }

    /**
     * Whether the size of a side is a guess that decides if it should be held. If one side is to filter the other by its
     * keys anyway, little work is left to spare.
     */
    private boolean isWorthMeasuring(Join join, int side, boolean wouldBeHeld) {
        int other = 1 - side;
        return estimates.isGuessed(join.inputs().get(side))
                && !join.sides().get(side).preserved()
                && sizing.isWorthAStage(bytes(join, other))
                && bytes(join, other) >= bytes(join, side) / MEASURED_RATIO
                && (wouldBeHeld
                        ? GUESS_ERROR * bytes(join, side) > mostBytesToHold(join, side)
                        : !isFiltered(join, side, other) && !isFiltered(join, other, side));
    }

    /** Past this size, one of two sides does not fit, or costs more to hold than the other. */
    long mostBytesToHold(Join join, int side) {
        double cost = costOfHolding(join, side);
        return cost == 0 || join.sides().get(1 - side).preserved()
                ? room()
                : Math.min(room(), (long) (bytes(join, side) * costOfHolding(join, 1 - side) / cost));
    }

    private double costOfHolding(Join join, int side) {
        return JoinCosts.held(estimates.rows(join.inputs().get(side)), (double) bytes(join, side));
    }

    private long room() {
        return sizing.broadcastRoom(graph.broadcastBytes());
    }

    long bytes(Join join, int side) {
        return estimates.likelyBytes(join.sides().get(side).input());
    }

    /** Whether the keys of one side would drop so many rows of another that they are worth gathering for that alone. */
    boolean isFiltered(Join join, int index, int by) {
        Join.Side side = join.sides().get(index);
        Plan source = join.sides().get(by).input();
        if (!filters.isEnabled()
                || index == by
                || side.preserved()
                || side.keys().isEmpty()
                || !estimates.isBounded(source)) {
            return false;
        }
        double rows = Math.max(1, estimates.rows(source));
        Group groups = filters.groupsBehind(side);
        return FILTERED_RATIO * rows <= estimates.rows(groups != null ? groups : side.input())
                && sizing.isWorthFiltering(
                        (long) (rows * Long.BYTES * side.keys().size()))
                && (groups != null || FILTERED_RATIO * rows <= estimates.distinct(side.input(), side.keys()));
    }
}
