package trotter.report;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.language.catalog.Location;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Join;
import trotter.language.plan.Label;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Sink;
import trotter.language.plan.Sort;
import trotter.language.plan.Unnest;
import trotter.language.plan.Window;
import trotter.session.outcome.JobReport;

/** One relation or output as the script states it, with the nodes that analysis made of it. */
final class ScriptNode {
    private static final Pattern LOOKING = Pattern.compile("(?i)(SHOW|SUMMARIZE)\\b");
    private static final Pattern FILTERING = Pattern.compile("(?i)(?:[^\\s=]+\\s*=)?[\\s(]*(SPLIT|SAMPLE)\\b(?!\\s*=)");

    final String id;
    final Label label;
    /** The plan nodes of this statement, each after its inputs. An output has none. */
    final List<Plan> plans = new ArrayList<>();
    /** The nodes of other statements that it reads. */
    final List<Plan> reads = new ArrayList<>();

    final List<ScriptNode> inputs = new ArrayList<>();
    final List<ScriptNode> readers = new ArrayList<>();
    final Set<ScriptNode> scalars = new LinkedHashSet<>();
    JobReport.@Nullable Result output;

    ScriptNode(String id, Label label) {
        this.id = id;
        this.label = label;
    }

    boolean has(Class<? extends Plan> kind) {
        return plans.stream().anyMatch(kind::isInstance);
    }

    @Nullable
    String alias() {
        return label.shownAlias().equals("-") ? null : label.alias();
    }

    /** Its name in the notes of the report. */
    String name() {
        return alias() == null
                ? "the " + operator() + " in line " + label.span().line()
                : "'" + alias() + "'";
    }

    @Nullable
    Location location() {
        if (output != null) {
            return output.sink().action() instanceof Sink.Store store ? store.location() : null;
        }
        return plans.get(0) instanceof Load load ? load.location() : null;
    }

    /** The Pig Latin keyword. It has to be worked out, because several keywords give the same kind of plan node. */
    String operator() {
        if (output != null) {
            Matcher word = LOOKING.matcher(label.span().text());
            return word.lookingAt()
                    ? word.group().toUpperCase(Locale.ROOT)
                    : output.sink().action().getClass().getSimpleName().toUpperCase(Locale.ROOT);
        }
        for (Plan plan : plans) {
            if (plan instanceof Group group) {
                if (has(Unnest.class)) {
                    return "CUBE";
                }
                return group.sides().size() > 1 ? "COGROUP" : "GROUP";
            } else if (plan instanceof Join join) {
                return join.sides().get(0).keys().isEmpty() ? "CROSS" : "JOIN";
            } else if (plan instanceof Filter) {
                Matcher word = FILTERING.matcher(label.span().text());
                return word.lookingAt() ? word.group(1).toUpperCase(Locale.ROOT) : "FILTER";
            } else if (!(plan instanceof Project || plan instanceof Unnest || plan instanceof Window)) {
                return plan instanceof Sort
                        ? "ORDER"
                        : plan.getClass().getSimpleName().toUpperCase(Locale.ROOT);
            }
        }
        return "FOREACH";
    }
}
