package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.optimiser.JoinRegion.Equality;

/**
 * Finds the cheapest tree of hash joins for a region, by dynamic programming over its connected sets of leaves.
 */
final class JoinSearch {
    /** For a row of a leaf, which every order has to read. */
    private static final double SCAN = 1;

    /** A side that is larger than this is not held whole, so the other is shuffled too. */
    private static final double MOST_HELD_BYTES = 256 << 20;

    /** Estimates are rough, so the script's order stays unless another saves this share of the cost. */
    private static final double CLEAR_GAIN = 0.15;

    /** A join with this many times the rows of its larger side matches many with many. */
    private static final double MANY = 2;

    /** What a condition on several leaves is taken to keep. */
    private static final double KEPT = 0.5;

    /** The best way to join a set of leaves. One leaf has no sides. */
    record Tree(
            int leaves,
            double rows,
            double cost,
            @Nullable Tree probe,
            @Nullable Tree build) {}

    private final JoinRegion region;
    private final BitSet wanted;
    private final Statistics statistics;
    private final double[] columnBytes;
    private final @Nullable Tree[] best;
    private final double[] rowBytes;
    private final BitSet scripted = new BitSet();
    private final Map<BitSet, Double> chances = new HashMap<>();
    private final Map<JoinRegion.KeyPart, Boolean> unique = new IdentityHashMap<>();

    /** @param wanted the columns of the wide row that later steps read */
    JoinSearch(JoinRegion region, BitSet wanted, Statistics statistics) {
        this.region = region;
        this.wanted = wanted;
        this.statistics = statistics;
        columnBytes = new double[region.fields.size()];
        best = new Tree[region.all() + 1];
        rowBytes = new double[region.all() + 1];
        for (JoinRegion.Leaf leaf : region.leaves) {
            for (int i = 0; i < leaf.plan().schema().size(); i++) {
                columnBytes[leaf.columns().nextSetBit(0) + i] = statistics.valueBytes(leaf.plan(), i);
            }
        }
        for (List<Integer> sides : region.sides) {
            int set = 0;
            for (int side : sides) {
                set |= side;
                scripted.set(set);
            }
        }
    }

    /** The best tree, or null unless it is clearly better than the script's. */
    @Nullable
    Tree search() {
        double scans = 0;
        for (int set = 1; set <= region.all(); set++) {
            if (Integer.bitCount(set) == 1) {
                double rows = statistics.rows(region.leaf(set).plan());
                scans += SCAN * rows;
                found(new Tree(set, rows * kept(set, 0, 0), 0, null, null));
            } else {
                solve(set);
            }
        }
        Tree tree = best[region.all()];
        return tree != null && scriptedCost() - tree.cost() > CLEAR_GAIN * (scans + Math.abs(tree.cost()))
                ? tree
                : null;
    }

    private void found(Tree tree) {
        best[tree.leaves()] = tree;
        BitSet live = region.liveColumns(tree.leaves(), wanted);
        for (int column = live.nextSetBit(0); column >= 0; column = live.nextSetBit(column + 1)) {
            rowBytes[tree.leaves()] += columnBytes[column];
        }
    }

    private void solve(int set) {
        Tree cheapest = null;
        double rows = 0;
        for (int some = (set - 1) & set; some > (set ^ some); some = (some - 1) & set) {
            Tree first = best[some];
            Tree second = best[set ^ some];
            BitSet keys = first == null || second == null ? null : region.keysBetween(some, set ^ some);
            if (first != null && second != null && keys != null) {
                double matches = first.rows() * second.rows() * chance(keys, some);
                if (scripted.get(set) || (matches <= MANY * Math.max(first.rows(), second.rows()) && isSafe(keys))) {
                    cheapest = cheaper(cheapest, join(first, second, keys));
                    // Each way to split the set gives another estimate, and the cheapest must not win by its error.
                    rows = Math.max(rows, matches * kept(set, some, set ^ some));
                }
            }
        }
        if (cheapest != null) {
            found(new Tree(set, rows, cheapest.cost() + JoinCosts.MATCH * rows, cheapest.probe(), cheapest.build()));
        }
    }

    private static Tree cheaper(@Nullable Tree first, Tree second) {
        return first != null && first.cost() <= second.cost() ? first : second;
    }

    /** The share of rows that pass the conditions which are first applied to this set. */
    private double kept(int set, int first, int second) {
        return region.conditionsAt(set, first, second).isEmpty() ? 1 : KEPT;
    }

    private double chance(BitSet keys, int leftLeaves) {
        Double chance = chances.get(keys);
        if (chance == null) {
            chance = statistics.chanceOfMatch(keysOn(keys, leftLeaves), keysOn(keys, ~leftLeaves));
            chances.put(keys, chance);
        }
        return chance;
    }

    private List<Statistics.Key> keysOn(BitSet keys, int leaves) {
        List<Statistics.Key> parts = new ArrayList<>();
        for (Equality equality : region.equalities(keys)) {
            parts.add(equality.keyOn(leaves).source());
        }
        return parts;
    }

    /** Two references to one key are equal too, but joining on that alone would match many with many. */
    private boolean isSafe(BitSet keys) {
        for (Equality equality : region.equalities(keys)) {
            if (!equality.implied() || isUnique(equality.left()) || isUnique(equality.right())) {
                return true;
            }
        }
        return false;
    }

    private boolean isUnique(JoinRegion.KeyPart key) {
        return unique.computeIfAbsent(
                key,
                absent -> statistics.seemsUnique(
                        key.source().plan(), List.of(key.source().value())));
    }

    /** The cheaper way round to join two trees. Its rows, and the cost of its matches, are left out. */
    private Tree join(Tree first, Tree second, BitSet keys) {
        return cheaper(probing(first, second, keys), probing(second, first, keys));
    }

    private Tree probing(Tree probe, Tree build, BitSet keys) {
        double cost = held(build)
                + (bytes(build) > MOST_HELD_BYTES ? held(probe) : JoinCosts.lookUps(probe.rows(), build.rows()));
        if (probe.probe() == null) {
            double grouped = JoinCosts.groupedRows(keysOn(keys, probe.leaves()), statistics);
            cost -= JoinCosts.spared(grouped, build.rows() * chance(keys, probe.leaves()));
        }
        return new Tree(probe.leaves() | build.leaves(), 0, probe.cost() + build.cost() + cost, probe, build);
    }

    private double bytes(Tree tree) {
        return tree.rows() * rowBytes[tree.leaves()];
    }

    private double held(Tree tree) {
        return JoinCosts.held(tree.rows(), bytes(tree));
    }

    /** A join of several inputs is taken for a chain of joins. */
    private double scriptedCost() {
        double cost = 0;
        for (List<Integer> sides : region.sides) {
            int set = sides.get(0);
            for (int side : sides.subList(1, sides.size())) {
                Tree first = Objects.requireNonNull(best[set]);
                Tree second = Objects.requireNonNull(best[side]);
                Tree joined = join(first, second, Objects.requireNonNull(region.keysBetween(set, side)));
                set |= side;
                cost += joined.cost()
                        - first.cost()
                        - second.cost()
                        + JoinCosts.MATCH * Objects.requireNonNull(best[set]).rows();
            }
        }
        return cost;
    }
}
