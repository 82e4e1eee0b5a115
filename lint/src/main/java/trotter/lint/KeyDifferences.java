package trotter.lint;

import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.formats.BuiltinFormat;
import trotter.language.plan.Filter;
import trotter.language.plan.Group;
import trotter.language.plan.Load;
import trotter.language.plan.Plan;
import trotter.language.plan.Project;
import trotter.language.plan.Sort;
import trotter.language.plan.Unnest;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.type.Kind;

/** The groupings and joins that Apache Pig cannot plan. */
final class KeyDifferences {
    private static final String CASE = "only-here/hints-and-keys-have-no-conditions";

    private KeyDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        CASE,
                        "Apache Pig cannot follow this hint for these inputs",
                        "leave out the hint",
                        on(Operation.Join.class, Operation.Group.class),
                        checked -> Stream.concat(
                                checked.syntax(Operation.Join.class)
                                        .flatMap(join -> refused(join.hint(), join.kind(), checked)),
                                checked.syntax(Operation.Group.class)
                                        .flatMap(group -> refused(group.hint(), Operation.JoinKind.FULL, checked)))),
                extension(
                        CASE,
                        "Apache Pig cannot group by several keys if one is a map or a bag",
                        "group by values from it",
                        on(Group.class),
                        checked -> checked.ifAny(checked.plans(Group.class)
                                .flatMap(group -> group.sides().get(0).keys().stream())
                                .filter(key -> key.type().kind() == Kind.MAP
                                        || key.type().kind() == Kind.BAG))));
    }

    /** @param kind FULL for a grouping, which keeps the keys of every input */
    private static Stream<Span> refused(@Nullable Name hint, Operation.JoinKind kind, CheckedStatement checked) {
        boolean refused = hint != null
                && switch (hint.text().toLowerCase(Locale.ROOT)) {
                    case "bloom" -> kind == Operation.JoinKind.FULL;
                    case "merge" ->
                        checked.inputs().stream().anyMatch(input -> !canMerge(input, kind != Operation.JoinKind.INNER));
                    case "merge-sparse" -> checked.inputs().stream().skip(1).anyMatch(input -> !canMerge(input, true));
                    default -> false;
                };
        return Stream.ofNullable(hint).filter(unused -> refused).map(Name::span);
    }

    /** @param needsIndex whether the loader must be able to seek, which no built-in one can */
    private static boolean canMerge(Plan input, boolean needsIndex) {
        Plan source = input;
        while (source instanceof Project || source instanceof Filter || source instanceof Unnest) {
            source = source.inputs().get(0);
        }
        return source instanceof Load load
                ? !needsIndex || !BuiltinFormat.has(load.loader().name())
                : source instanceof Sort && !needsIndex;
    }
}
