package trotter.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.diff.DiffOptions.Accident;
import trotter.engine.io.Loader;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.job.Progress;
import trotter.engine.local.LocalBackend;
import trotter.formats.text.check.Header;
import trotter.language.plan.Label;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Schema;
import trotter.session.outcome.JobReport;
import trotter.session.state.SessionContext;

/** Compares two outputs as multisets of rows. It runs on this machine, and spills to disk as any job does. */
public final class OutputDiff {
    private final SessionContext context;
    private final DiffOptions options;

    /** One output, ready to be read. */
    private record Prepared(
            StoredOutput output, StoredFormat format, Schema schema, StoredOutput.@Nullable Opened opened) {
        static Prepared of(int id, StoredOutput output, StoredOutput other) {
            StoredFormat format = output.format().or(other::format).orElse(StoredFormat.TEXT);
            StoredOutput.Opened opened = output.open(id, format);
            Schema schema = format.isLines() || opened == null
                    ? output.storedSchema()
                    : opened.load().schema();
            return new Prepared(output, format, schema, opened);
        }

        String name() {
            return output.side().location();
        }
    }

    public OutputDiff(SessionContext context, DiffOptions options) {
        this.context = context;
        this.options = options;
    }

    /** @throws ScriptException if an output is missing or cannot be read in full */
    public DiffResult run() {
        // A value that a loader made null would seem to equal any other that it made null.
        context.set(Setting.CHECK_VALUES.key(), "stop");
        // A STORE of text writes UTF-8, and ends no row with a CR alone. Such a CR comes from a value.
        context.set(Setting.TEXT_ENCODING.key(), "UTF-8");
        context.set(Setting.RECORD_DELIMITER.key(), "\n");
        StoredOutput first = new StoredOutput(options.older(), context);
        StoredOutput second = new StoredOutput(options.newer(), context);
        Prepared older = Prepared.of(0, first, second);
        Prepared newer = Prepared.of(1, second, first);
        Schema schema = older.schema().known() ? older.schema() : newer.schema();
        TextForms text = new TextForms(options, schema, older.format() != newer.format());
        // A delimiter that is only guessed must be the same for both, or it would hide a difference.
        Optional<String> shared = older.format() == newer.format()
                ? first.delimiter(older.format(), schema).or(() -> second.delimiter(newer.format(), schema))
                : Optional.empty();
        CanonicalLoader oldRows = new CanonicalLoader(first, older.opened(), rules(older, newer, shared, text), 1);
        CanonicalLoader newRows = new CanonicalLoader(second, newer.opened(), rules(newer, older, shared, text), -1);
        RowMatcher matcher = new RowMatcher(options.tolerance());
        Map<Integer, Long> counts =
                execute(List.of(first.label(), second.label()), Map.of(0, oldRows, 1, newRows), matcher);

        List<String> layout = new ArrayList<>();
        if (options.counts(Accident.PARTS)
                && first.files().size() != second.files().size()) {
            layout.add("The numbers of parts differ.");
        }
        compareFields(older, oldRows.headers(), newer, newRows.headers(), layout);
        return new DiffResult(
                summary(older, counts.getOrDefault(0, 0L), matcher.older),
                summary(newer, counts.getOrDefault(1, 0L), matcher.newer),
                layout,
                matcher.nearRows);
    }

    private static RowDecoder.Rules rules(Prepared side, Prepared other, Optional<String> shared, TextForms text) {
        Optional<String> own = side.output().delimiter(side.format(), text.schema());
        String delimiter = (side.output().side().delimiter() != null ? own : shared.or(() -> own))
                .orElse(side.format() == StoredFormat.CSV ? "," : "\t");
        return new RowDecoder.Rules(side.format(), other.format(), delimiter, text);
    }

    /** Gives the number of rows that each loader read. */
    private Map<Integer, Long> execute(List<Label> labels, Map<Integer, Loader> loaders, RowMatcher matcher) {
        SurplusQuery query = new SurplusQuery();
        Progress progress = new Progress();
        Job job = new Job(
                query.of(labels),
                loaders,
                Map.of(),
                Map.of(),
                rows -> SurplusQuery.read(rows, matcher),
                query,
                context.settings(),
                progress);
        JobResult result;
        context.observer().jobStarted(progress);
        try {
            result = context.cancellation().during(() -> new LocalBackend().run(job), progress::cancel);
        } finally {
            context.observer().jobEnded(JobReport.NOTHING);
        }
        for (ScriptException failure : result.failures().values()) {
            throw failure;
        }
        result.warnings().forEach(warning -> context.observer().warned(warning.first()));
        matcher.finish();
        return result.rowsRead();
    }

    /** Compares the schemas or the names of the fields, as far as both outputs have them. */
    private static void compareFields(
            Prepared older, List<String> oldHeaders, Prepared newer, List<String> newHeaders, List<String> layout) {
        String oldNames = names(older, oldHeaders);
        String newNames = names(newer, newHeaders);
        boolean sameFormat = older.format() == newer.format();
        Schema oldSchema = older.schema();
        Schema newSchema = newer.schema();
        if (sameFormat
                && oldSchema.known()
                && newSchema.known()
                && !oldSchema.toString().equals(newSchema.toString())) {
            layout.add("The schemas differ: " + oldSchema + " and " + newSchema + ".");
        } else if (oldNames != null
                && newNames != null
                && !(sameFormat
                        ? oldNames.equals(newNames)
                        : comparable(oldNames).equals(comparable(newNames)))) {
            layout.add(
                    ("The names of the fields differ: (" + oldNames + ") and (" + newNames + ").").replace("\t", ", "));
        }
    }

    /** The names of an output's fields, with tabs between them, or null if it has none. */
    private static @Nullable String names(Prepared side, List<String> headers) {
        if (headers.size() > 1) {
            throw Diagnostic.error("the parts of '" + side.name() + "' start with different lines", null)
                    .withLabel("if those are not headers, leave out -header")
                    .withNotes(headers.subList(0, 2))
                    .exception();
        } else if (!headers.isEmpty()) {
            return headers.get(0);
        }
        return !side.schema().known()
                ? null
                : side.schema().fields().stream()
                        .map(field -> String.valueOf(field.name()))
                        .collect(Collectors.joining("\t"));
    }

    /** Each format has its own way to write a name such as {@code sales::item}. */
    private static List<String> comparable(String names) {
        return Stream.of(names.split("\t", -1)).map(Header::comparable).toList();
    }

    private static DiffResult.Summary summary(Prepared side, long rows, RowMatcher.Unmatched alone) {
        return new DiffResult.Summary(
                side.name(), side.format(), side.output().files().size(), rows, alone.count, alone.first());
    }
}
