package trotter.engine.builtin.aggregate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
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
            doc = "The population covariance for each pair of bags of doubles, in the form that COR has.",
            example = "COV({(1.0), (2.0)}, {(8.0), (4.0)})",
            gives = "{(var0,var1,-1.0)}")
    static Vector covariance(Batch arguments, CallSite site) {
        return pairwise(arguments, site, false);
    }

    private static Vector pairwise(Batch arguments, CallSite site, boolean scaled) {
        List<BagVector> columns =
                Arrays.stream(arguments.columns()).map(site::bags).toList();
        VectorBuilder results = new VectorBuilder(arguments.size());
        for (int row = 0; row < arguments.size(); row++) {
            double[][] samples = samples(columns, row, site);
            results.add(samples == null ? null : pairs(samples, site, scaled));
        }
        return results.build();
    }

    private static double @Nullable [][] samples(List<BagVector> columns, int row, CallSite site) {
        double[][] samples = new double[columns.size()][];
        for (int i = 0; i < samples.length; i++) {
            BagVector bags = columns.get(i);
            if (bags.isNull(row)) {
                return null;
            } else if (bags.lengths()[row] != columns.get(0).lengths()[row]) {
                site.warn(() -> "gave null, because its bags differ in size");
                return null;
            }
            samples[i] = new double[bags.lengths()[row]];
            for (int j = 0; j < samples[i].length; j++) {
                Object value = bags.rows().column(0).get(bags.starts()[row] + j);
                if (!(value instanceof Double number)) {
                    site.warn(() -> "gave null, because " + CallSite.show(value)
                            + " is not a double; cast the fields, and FILTER out nulls");
                    return null;
                }
                samples[i][j] = number;
            }
        }
        return samples;
    }

    private static Bag pairs(double[][] samples, CallSite site, boolean scaled) {
        List<Tuple> pairs = new ArrayList<>();
        for (int i = 0; i < samples.length; i++) {
            for (int j = i + 1; j < samples.length; j++) {
                double[] x = samples[i];
                double[] y = samples[j];
                double scale = scaled ? Math.sqrt(spread(x, x) * spread(y, y)) : (double) x.length * x.length;
                pairs.add(Tuple.of(site.option(i, "var" + i), site.option(j, "var" + j), spread(x, y) / scale));
            }
        }
        return Bag.of(pairs);
    }

    /** The covariance times the square of the count. */
    private static double spread(double[] x, double[] y) {
        double sumX = 0;
        double sumY = 0;
        double products = 0;
        for (int i = 0; i < x.length; i++) {
            // Measuring from the first point keeps large values, such as timestamps, from cancelling each other.
            sumX += x[i] - x[0];
            sumY += y[i] - y[0];
            products += (x[i] - x[0]) * (y[i] - y[0]);
        }
        return x.length * products - sumX * sumY;
    }
}
