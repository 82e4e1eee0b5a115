package trotter.conformance.generator;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A script with its input files. No result depends on the order of a bag, of ties or of a sum.
 *
 * @param outputs the aliases to store, each in a folder of its name
 */
public record RandomScript(Map<String, List<String>> files, List<Step> steps, List<String> outputs) {
    private static final Pattern ALIAS = Pattern.compile("\\br\\d+\\b");

    /**
     * Statements that end in a relation with definite rows.
     *
     * @param sorted whether the order of the rows is definite too
     */
    public record Step(List<String> aliases, String text, boolean sorted) {}

    public static RandomScript of(long seed) {
        return new ScriptWriter(new Dice(seed)).write();
    }

    /** A script of joins and COGROUPs over tables that share keys. Some of the tables are Parquet files. */
    public static RandomScript ofJoins(long seed) {
        return new JoinScriptWriter(new Dice(seed), false).write();
    }

    /** The same with tables whose sizes cannot be estimated. */
    public static RandomScript ofGuessedJoins(long seed) {
        return new JoinScriptWriter(new Dice(seed), true).write();
    }

    /** The same with only inner joins, and more of them. */
    public static RandomScript ofInnerJoins(long seed) {
        return new JoinScriptWriter(new Dice(seed), false).writeInner();
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        steps.forEach(step -> text.append(step.text()));
        outputs.forEach(alias -> text.append("DESCRIBE " + alias + ";\n"));
        outputs.forEach(alias -> text.append("STORE " + alias + " INTO '" + alias + "';\n"));
        return text.toString();
    }

    public boolean isSorted(String alias) {
        return steps.stream().anyMatch(step -> step.sorted() && step.aliases().contains(alias));
    }

    /** A smaller script that still fails, found in at most so many attempts. */
    public RandomScript shrunk(Predicate<RandomScript> fails, int attempts) {
        List<RandomScript> candidates = new ArrayList<>();
        steps.forEach(step -> step.aliases().forEach(alias -> candidates.add(storing(List.of(alias)))));
        if (outputs.size() > 2) {
            outputs.forEach(dropped -> candidates.add(storing(
                    outputs.stream().filter(alias -> !alias.equals(dropped)).toList())));
        }
        RandomScript best =
                candidates.stream().limit(attempts).filter(fails).findFirst().orElse(this);
        int left = attempts - (best == this ? candidates.size() : candidates.indexOf(best) + 1);
        for (String file : best.files.keySet()) {
            for (int run = (best.files.get(file).size() + 1) / 2; run > 0; run /= 2) {
                for (int from = 0; from < best.files.get(file).size() && left-- > 0; ) {
                    RandomScript candidate = best.withoutLines(file, from, run);
                    if (fails.test(candidate)) {
                        best = candidate;
                    } else {
                        from += run;
                    }
                }
            }
        }
        return best;
    }

    /** Keeps only what these outputs need. */
    RandomScript storing(List<String> aliases) {
        Set<String> needed = new HashSet<>(aliases);
        Deque<Step> kept = new ArrayDeque<>();
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (!Collections.disjoint(steps.get(i).aliases(), needed)) {
                kept.addFirst(steps.get(i));
                ALIAS.matcher(steps.get(i).text()).results().forEach(alias -> needed.add(alias.group()));
            }
        }
        Map<String, List<String>> read = new TreeMap<>(files);
        read.keySet()
                .removeIf(file -> kept.stream().noneMatch(step -> step.text().contains("'" + file + "'")));
        return new RandomScript(read, List.copyOf(kept), aliases);
    }

    private RandomScript withoutLines(String file, int from, int count) {
        List<String> lines = new ArrayList<>(files.get(file));
        lines.subList(from, Math.min(lines.size(), from + count)).clear();
        Map<String, List<String>> fewer = new TreeMap<>(files);
        fewer.put(file, lines);
        return new RandomScript(fewer, steps, outputs);
    }

    /** In the format of a case. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("--- script\n" + text());
        files.forEach((name, lines) -> {
            text.append("--- file " + name + "\n");
            lines.stream().limit(50).forEach(line -> text.append(line + "\n"));
            text.append(lines.size() > 50 ? "(and " + (lines.size() - 50) + " more lines)\n" : "");
        });
        return text.toString();
    }
}
