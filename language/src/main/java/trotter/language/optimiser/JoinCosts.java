package trotter.language.optimiser;

import java.util.List;
import trotter.language.expression.Column;
import trotter.language.expression.Expression;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;

/**
 * What a hash join costs, for choosing the order of joins and the side that each holds. The unit is one row that is
 * looked up and dropped, as a runtime filter does at the scan.
 */
public final class JoinCosts {
    /** For a row that is copied, indexed and held, or that is grouped. */
    private static final double HELD_ROW = 6;

    private static final double HELD_BYTE = 0.25;

    private static final double UNCACHED_ROWS = 1 << 20;

    /** For a row that finds its match, whose columns are then fetched. */
    static final double MATCH = 3;

    /** How far down a key is followed, which keeps the cost of a long script linear. */
    private static final int REACH = 12;

    private JoinCosts() {}

    /** The cost of holding all other sides of a join while the rows of one look them up, less the matches. */
    public static double ofStreaming(Join join, int streamed, Statistics statistics) {
        Join.Side probe = join.sides().get(streamed);
        double cost = 0;
        for (Join.Side build : join.sides()) {
            double rows = statistics.rows(build.input());
            if (build != probe) {
                cost += held(rows, (double) statistics.likelyBytes(build.input()))
                        + lookUps(statistics.rows(probe.input()), rows);
                double grouped = probe.preserved() ? 0 : groupedRows(keys(probe), statistics);
                cost -= grouped == 0 ? 0 : spared(grouped, rows * statistics.chanceOfMatch(keys(probe), keys(build)));
            }
        }
        return cost;
    }

    private static List<Statistics.Key> keys(Join.Side side) {
        return side.keys().stream()
                .map(key -> new Statistics.Key(side.input(), key))
                .toList();
    }

    /** Looking rows up costs up to twice as much where the keys outgrow the caches. */
    static double lookUps(double rows, double heldRows) {
        return rows * (1 + Math.min(1, heldRows / UNCACHED_ROWS));
    }

    public static double held(double rows, double bytes) {
        return HELD_ROW * rows + HELD_BYTE * bytes;
    }

    /**
     * The work of grouping that a build side's keys spare the other side, as they filter it beforehand.
     *
     * @param matches how many rows of the build side each row of the other finds
     */
    static double spared(double groupedRows, double matches) {
        return HELD_ROW * groupedRows * Math.max(0, 1 - matches);
    }

    /** How many rows are grouped by a part of a key on their way to a join. */
    static double groupedRows(List<Statistics.Key> key, Statistics statistics) {
        double most = 0;
        for (Statistics.Key part : key) {
            most = Math.max(most, groupedRows(part.plan(), part.value(), statistics, REACH));
        }
        return most;
    }

    private static double groupedRows(Plan plan, Expression key, Statistics statistics, int reach) {
        if (reach == 0 || !(key instanceof Column column)) {
            return 0;
        } else if (plan instanceof Project project
                && column.index() < project.fields().size()) {
            return groupedRows(project.input(), project.fields().get(column.index()), statistics, reach - 1);
        } else if (plan instanceof Filter filter) {
            return groupedRows(filter.input(), key, statistics, reach - 1);
        } else if (plan instanceof Distinct distinct) {
            return statistics.rows(distinct.input()) + groupedRows(distinct.input(), key, statistics, reach - 1);
        }
        double rows = 0;
        if (plan instanceof Group group && column.index() < group.keyCount()) {
            for (Group.Side side : group.sides()) {
                rows += statistics.rows(side.input())
                        + groupedRows(side.input(), side.keys().get(column.index()), statistics, reach / 2);
            }
        }
        return rows;
    }
}
