package trotter.engine.builtin.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** COR and COV. */
final class Correlations {
    private Correlations() {}

    @Builtin(
            name = "COR",
            forms = @Form(takes = "bag columns..."),
            options = "names...",
            returns = "bag",
            mayFail = true,
            doc =
                    "Pearson's correlation for each pair of bags of doubles, as rows of two names and the value. The names are those given in DEFINE, or `var0`, `var1` and so on. A null or any other type among the values gives null and a warning.",
            example = "COR({(1.0), (2.0)}, {(8.0), (4.0)})",
            gives = "{(var0,var1,-1.0)}")
    static Vector correlation(Batch arguments, CallSite site) {
        return pairwise(arguments, site, true);
    }

    @Builtin(
            name = "COV",
            forms = @Form(takes = "bag columns..."),
            options = "names...",
            returns = "bag",
            mayFail = true,
            doc = "The population covariance for each pair of bags of doubles, as rows like those of COR.",
            example = "COV({(1.0), (2.0)}, {(8.0), (4.0)})",
            gives = "{(var0,var1,-1.0)}")
    static Vector covariance(Batch arguments, CallSite site) {
        return pairwise(arguments, site, false);
    }

    private static Vector pairwise(Batch arguments, CallSite site, boolean scaled) {
        List<Vector> columns = Arrays.stream(arguments.columns())
                .map(column -> LargeBag.isIn(column) ? column : site.bags(column))
                .toList();
        VectorBuilder results = new VectorBuilder(arguments.size());
        for (int row = 0; row < arguments.size(); row++) {
            Sums sums = sums(columns, row, site);
            results.add(sums == null ? null : pairs(sums, site, scaled));
        }
        return results.build();
    }

    /** Reads a row's bags side by side, so that none has to be in memory. */
    private static @Nullable Sums sums(List<Vector> columns, int row, CallSite site) {
        List<Iterator<Tuple>> bags = new ArrayList<>();
        long size = 0;
        for (Vector column : columns) {
            if (!(column.get(row) instanceof Bag bag)) {
                return null;
            } else if (!bags.isEmpty() && bag.size() != size) {
                site.warn(() -> "gave null, because its bags differ in size");
                return null;
            }
            size = bag.size();
            bags.add(bag.iterator());
        }
        Sums sums = new Sums(bags.size());
        double[] point = new double[bags.size()];
        while (sums.count < size) {
            for (int i = 0; i < point.length; i++) {
                Object value = bags.get(i).next().get(0);
                if (!(value instanceof Double number)) {
                    site.warn(() -> "gave null, because " + CallSite.show(value)
                            + " is not a double; cast the fields, and FILTER out nulls");
                    return null;
                }
                point[i] = number;
            }
            sums.add(point);
        }
        return sums;
    }

    private static Bag pairs(Sums sums, CallSite site, boolean scaled) {
        List<Tuple> pairs = new ArrayList<>();
        for (int i = 0; i < sums.totals.length; i++) {
            for (int j = i + 1; j < sums.totals.length; j++) {
                double scale = scaled
                        ? Math.sqrt(sums.spread(i, i) * sums.spread(j, j))
                        : (double) sums.count * (double) sums.count;
                pairs.add(Tuple.of(site.option(i, "var" + i), site.option(j, "var" + j), sums.spread(i, j) / scale));
            }
        }
        return Bag.of(pairs);
    }

    /** Measuring from the first point keeps large values, such as timestamps, from cancelling each other. */
    private static final class Sums {
        final double[] totals;
        long count;
        private final double[][] products;
        private double[] first = {};

        Sums(int width) {
            totals = new double[width];
            products = new double[width][width];
        }

        void add(double[] point) {
            first = count++ == 0 ? point.clone() : first;
            for (int i = 0; i < point.length; i++) {
                totals[i] += point[i] - first[i];
                for (int j = i; j < point.length; j++) {
                    products[i][j] += (point[i] - first[i]) * (point[j] - first[j]);
                }
            }
        }

        /** The covariance times the square of the count. The first column must not come after the second. */
        double spread(int one, int other) {
            return (double) count * products[one][other] - totals[one] * totals[other];
        }
    }
}
