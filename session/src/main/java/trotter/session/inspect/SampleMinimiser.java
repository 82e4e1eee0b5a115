package trotter.session.inspect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.language.source.ScriptException;
import trotter.session.batch.DryRuns;

/**
 * Cuts a sample down to the rows that show what each statement does. It knows no operator's meaning: it only asks the
 * engine what some of the rows give, and finds one needed row after another by bisection.
 */
final class SampleMinimiser {
    private static final int ROWS_PER_STEP = 2;
    private static final int MOST_RUNS = 300;
    /** The bounds are on work and not on time, so that the same input always gives the same rows. */
    private static final long MOST_ROWS_RUN = 3_000_000;

    private record SampleRow(int load, int row) {}

    private final DryRuns dryRuns;
    private final TappedQuery tapped;
    private final Map<Integer, Batch> sample = new HashMap<>();
    private final DryRuns.Result full;
    private DryRuns.Result best;
    private int runs;
    private long rowsRun;

    /** @param full the query's result on the whole sample */
    SampleMinimiser(DryRuns dryRuns, TappedQuery tapped, Map<Integer, List<Batch>> sample, DryRuns.Result full) {
        this.dryRuns = dryRuns;
        this.tapped = tapped;
        this.full = full;
        best = full;
        sample.forEach((load, rows) -> this.sample.put(load, BatchBuilder.concatenate(rows)));
    }

    /** Returns the query's result on the smallest sample that still shows what each statement does. */
    DryRuns.Result shrink() {
        List<SampleRow> candidates = new ArrayList<>();
        sample.forEach((load, rows) ->
                IntStream.range(0, rows.size()).forEach(row -> candidates.add(new SampleRow(load, row))));
        candidates.sort(Comparator.comparingInt(SampleRow::row));
        List<SampleRow> kept = new ArrayList<>();
        // Invariant: the kept rows and this many leading candidates together still show every statement.
        int enough = candidates.size();
        while (enough > 0 && mayRun() && !isEnough(kept, List.of())) {
            int tooFew = 0;
            while (enough - tooFew > 1 && mayRun()) {
                int middle = (tooFew + enough) >>> 1;
                if (isEnough(kept, candidates.subList(0, middle))) {
                    enough = middle;
                } else {
                    tooFew = middle;
                }
            }
            kept.add(candidates.get(--enough));
        }
        return best;
    }

    private boolean mayRun() {
        return runs < MOST_RUNS && rowsRun < MOST_ROWS_RUN;
    }

    private boolean isEnough(List<SampleRow> kept, List<SampleRow> leading) {
        runs++;
        rowsRun += kept.size() + leading.size();
        Map<Integer, List<Batch>> given = new HashMap<>();
        sample.forEach((load, rows) -> {
            int[] picked = Stream.concat(kept.stream(), leading.stream())
                    .filter(pick -> pick.load() == load)
                    .mapToInt(SampleRow::row)
                    .sorted()
                    .toArray();
            given.put(load, picked.length == 0 ? List.of() : List.of(rows.gather(picked, picked.length)));
        });
        try {
            DryRuns.Result result = dryRuns.run(tapped.query(), given);
            boolean enough = showsEveryStep(result);
            best = enough ? result : best;
            return enough;
        } catch (ScriptException thrown) {
            // The whole sample did not fail, so these rows lack something, such as the row of a scalar.
            return false;
        }
    }

    /**
     * Whether each step still gives a couple of rows, and still drops or merges one, provided that it did so on the whole
     * sample.
     */
    private boolean showsEveryStep(DryRuns.Result result) {
        return IntStream.range(0, tapped.steps().size())
                .allMatch(step -> tapped.count(result, step) >= Math.min(ROWS_PER_STEP, tapped.count(full, step))
                        && (thins(result, step) || !thins(full, step)));
    }

    private boolean thins(DryRuns.Result result, int step) {
        int input = tapped.thinnedInput(step);
        return input >= 0 && tapped.count(result, step) < tapped.count(result, input);
    }
}
