package trotter.lint;

import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.plan.Plan;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;

/** The statements and names that Apache Pig lacks. */
final class SyntaxDifferences {
    private SyntaxDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        "windows/running-total-and-previous-row",
                        "Apache Pig has no windows",
                        "GROUP, ORDER in a nested block, and call Piggybank's Over and Stitch",
                        on(Term.Windowed.class),
                        checked -> checked.syntax(Term.Windowed.class).map(Term::span)),
                extension(
                        "analytics/show-and-summarize",
                        "Apache Pig does not have this command",
                        "write DUMP",
                        on(Statement.Show.class, Statement.Summarize.class),
                        checked -> Stream.concat(
                                        checked.syntax(Statement.Show.class), checked.syntax(Statement.Summarize.class))
                                .map(Statement::span)),
                extension(
                        "csv-inferred/names-in-any-script",
                        "Apache Pig's names have only the letters A to Z",
                        "use a position, or give the field another name with AS",
                        on(Statement.Assignment.class, Statement.Split.class),
                        SyntaxDifferences::namesOutsideAscii),
                extension(
                        "corners/union-of-a-relation-with-itself",
                        "Apache Pig rejects a UNION that names a relation twice",
                        "copy it with FOREACH ... GENERATE * first",
                        on(Operation.Union.class),
                        checked -> checked.syntax(Operation.Union.class)
                                .filter(union -> repeatsAnInput(union, checked))
                                .map(Operation::span)));
    }

    private static Stream<Span> namesOutsideAscii(CheckedStatement checked) {
        Span place = checked.statement().span();
        boolean found = !isAscii(place.text())
                && (checked.statement() instanceof Statement.Assignment
                        || checked.statement() instanceof Statement.Split)
                && Syntax.tokens(place.text()).stream()
                        .anyMatch(token -> token.kind() == Token.Kind.WORD && !isAscii(token.text()));
        return found ? Stream.of(place) : Stream.empty();
    }

    private static boolean isAscii(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length == text.length();
    }

    /** After {@code b = a;} two aliases are one relation. */
    private static boolean repeatsAnInput(Operation.Union union, CheckedStatement checked) {
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return union.inputs().stream()
                .anyMatch(input -> input instanceof Operation.Reference reference
                        && checked.input(reference.alias())
                                .filter(plan -> !seen.add(plan))
                                .isPresent());
    }
}
