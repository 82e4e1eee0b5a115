package trotter.language.optimiser;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Expression;
import trotter.language.optimiser.JoinRegion.Equality;

/**
 * Finds the cheapest tree of hash joins for a region, by dynamic programming over its connected sets of leaves. Costs
 * are in units of one row that is looked up and dropped, which a runtime filter does at the scan.
 */
final class JoinSearch {
    /** For a row that is copied, indexed and held, and for each of its bytes. */
    private static final double BUILD = 6;

    private static final double BUILD_BYTE = 0.25;

    /** For a row that finds its match, whose columns are then fetched. */
    private static final double MATCH = 3;

    /** For a row of a leaf, which every order has to read. */
    private static final double SCAN = 1;

    /** A side that is larger than this is not held whole, so the other is shuffled too. */
    private static final double MOST_HELD_BYTES = 256 << 20;

    /** Estimates are rough, so the script's order stays unless another costs less than this share of it. */
    private static final double CLEAR_GAIN = 0.85;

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
        return tree != null && scans + tree.cost() < CLEAR_GAIN * (scans + scriptedCost()) ? tree : null;
    }

    private void found(Tree tree) {
        best[tree.leaves()] = tree;
        BitSet live = region.liveColumns(tree.leaves(), wanted);
        for (int column = live.nextSetBit(0); column >= 0; column = live.nextSetBit(column + 1)) {
            rowBytes[tree.leaves()] += columnBytes[column];
        }
    }

    private void solve(int set) {
        List<Tree[]> pairs = new ArrayList<>();
        double rows = 0;
        for (int some = (set - 1) & set; some > (set ^ some); some = (some - 1) & set) {
            Tree first = best[some];
            Tree second = best[set ^ some];
            BitSet keys = first == null || second == null ? null : region.keysBetween(some, set ^ some);
            if (first != null && second != null && keys != null) {
                double matches = first.rows() * second.rows() * chance(keys, some);
                if (scripted.get(set) || (matches <= MANY * Math.max(first.rows(), second.rows()) && isSafe(keys))) {
                    pairs.add(new Tree[] {first, second});
                    // Each way to split the set gives another estimate, and the cheapest must not win by its error.
                    rows = Math.max(rows, matches * kept(set, some, set ^ some));
                }
            }
        }
        Tree cheapest = null;
        for (Tree[] pair : pairs) {
            Tree tree = join(pair[0], pair[1], rows);
            cheapest = cheapest == null || tree.cost() < cheapest.cost() ? tree : cheapest;
        }
        if (cheapest != null) {
            found(cheapest);
        }
    }

    /** The share of rows that pass the conditions which are first applied to this set. */
    private double kept(int set, int first, int second) {
        return region.conditionsAt(set, first, second).isEmpty() ? 1 : KEPT;
    }

    private double chance(BitSet keys, int leftLeaves) {
        Double chance = chances.get(keys);
        if (chance == null) {
            List<Statistics.Key> left = new ArrayList<>();
            List<Statistics.Key> right = new ArrayList<>();
            for (Equality equality : region.equalities(keys)) {
                left.add(equality.keyOn(leftLeaves).written());
                right.add(equality.keyOn(~leftLeaves).written());
            }
            chance = statistics.chanceOfMatch(left, right);
            chances.put(keys, chance);
        }
        return chance;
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
        Boolean known = unique.get(key);
        if (known == null) {
            JoinRegion.Leaf leaf = region.leaf(key.leaves());
            Expression own = JoinRegion.restated(leaf.positions()).apply(key.value());
            known = statistics.seemsUnique(leaf.plan(), List.of(own));
            unique.put(key, known);
        }
        return known;
    }

    private Tree join(Tree first, Tree second, double rows) {
        Tree build = bytes(first) < bytes(second) ? first : second;
        Tree probe = build == first ? second : first;
        double cost = held(build) + (bytes(build) > MOST_HELD_BYTES ? held(probe) : probe.rows()) + MATCH * rows;
        return new Tree(first.leaves() | second.leaves(), rows, first.cost() + second.cost() + cost, probe, build);
    }

    private double bytes(Tree tree) {
        return tree.rows() * rowBytes[tree.leaves()];
    }

    private double held(Tree tree) {
        return BUILD * tree.rows() + BUILD_BYTE * bytes(tree);
    }

    /** A join of several inputs holds all but the largest, and looks that one's rows up in each in turn. */
    private double scriptedCost() {
        double cost = 0;
        for (List<Integer> sides : region.sides) {
            int set = 0;
            Tree largest = Objects.requireNonNull(best[sides.get(0)]);
            for (int side : sides) {
                Tree tree = Objects.requireNonNull(best[side]);
                largest = bytes(tree) > bytes(largest) ? tree : largest;
                set |= side;
            }
            for (int side : sides) {
                Tree tree = Objects.requireNonNull(best[side]);
                if (tree != largest) {
                    double rows = Objects.requireNonNull(best[set]).rows();
                    cost += join(largest, tree, rows).cost() - largest.cost() - tree.cost();
                }
            }
        }
        return cost;
    }
}
