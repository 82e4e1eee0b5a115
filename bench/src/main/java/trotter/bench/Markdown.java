package trotter.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Results as a table, and the ratios that sum them up. */
record Markdown(List<Engine> engines) {
    String header() {
        return "| Workload | Rows out |"
                + engines.stream().map(engine -> " " + engine.title + " |").collect(Collectors.joining())
                + (isPair() ? " Time ratio |" : "") + "\n| --- |"
                + " ---: |".repeat(engines.size() + (isPair() ? 2 : 1));
    }

    String row(Result result) {
        StringBuilder row =
                new StringBuilder(String.format(Locale.ROOT, "| %s | %,d |", result.workload(), result.rows()));
        for (Engine engine : engines) {
            Result.Cost cost = result.costs().get(engine);
            row.append(
                    cost == null
                            ? " not run |"
                            : String.format(Locale.ROOT, " %.2f s, %.0f MB |", cost.seconds(), cost.megabytes()));
        }
        if (isPair()) {
            Result.Cost first = result.costs().get(engines.get(0));
            Result.Cost second = result.costs().get(engines.get(1));
            row.append(
                    first == null || second == null
                            ? " |"
                            : String.format(Locale.ROOT, " %.2f |", first.seconds() / second.seconds()));
        }
        return row.toString();
    }

    private boolean isPair() {
        return engines.size() == 2;
    }

    List<String> ratios(List<Result> results) {
        List<String> lines = new ArrayList<>();
        for (Engine engine : engines) {
            if (engine != Engine.TROTTER && !engine.isPinned()) {
                ratio(results, "Time", Result.Cost::seconds, Engine.TROTTER, engine)
                        .ifPresent(lines::add);
                ratio(results, "Memory", Result.Cost::megabytes, Engine.TROTTER, engine)
                        .ifPresent(lines::add);
            }
        }
        ratio(results, "Time", Result.Cost::seconds, Engine.ONE_CORE, Engine.TWO_CORES)
                .ifPresent(lines::add);
        return lines;
    }

    private static Optional<String> ratio(
            List<Result> results, String measure, ToDoubleFunction<Result.Cost> amount, Engine above, Engine below) {
        Map<String, Double> ratios = new TreeMap<>();
        for (Result result : results) {
            Result.Cost top = result.costs().get(above);
            Result.Cost bottom = result.costs().get(below);
            if (top != null && bottom != null && !result.workload().equals(Workload.START_UP)) {
                ratios.put(result.workload(), amount.applyAsDouble(top) / amount.applyAsDouble(bottom));
            }
        }
        if (ratios.isEmpty()) {
            return Optional.empty();
        }
        double mean = Math.exp(
                ratios.values().stream().mapToDouble(Math::log).average().orElseThrow());
        Map.Entry<String, Double> least = Collections.min(ratios.entrySet(), Map.Entry.comparingByValue());
        Map.Entry<String, Double> most = Collections.max(ratios.entrySet(), Map.Entry.comparingByValue());
        return Optional.of(String.format(
                Locale.ROOT,
                "- %s, %s / %s: **%.3g** by geometric mean of %d workloads, from %.3g (%s) to %.3g (%s).",
                measure,
                above.title,
                below.title,
                mean,
                ratios.size(),
                least.getValue(),
                least.getKey(),
                most.getValue(),
                most.getKey()));
    }
}
