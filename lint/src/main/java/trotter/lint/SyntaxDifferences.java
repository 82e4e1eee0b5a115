package trotter.lint;

import static trotter.lint.Difference.extension;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;
import trotter.language.type.Kind;

/** What Apache Pig's parser rejects. */
final class SyntaxDifferences {
    private SyntaxDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        "windows/running-total-and-previous-row",
                        "Apache Pig has no windows",
                        "GROUP, ORDER in a nested block, and call Piggybank's Over and Stitch",
                        checked -> checked.syntax(Term.Windowed.class).map(Term::span)),
                extension(
                        "analytics/show-and-summarize",
                        "Apache Pig does not have this command",
                        "write DUMP",
                        checked -> Stream.concat(
                                        checked.syntax(Statement.Show.class), checked.syntax(Statement.Summarize.class))
                                .map(Statement::span)),
                extension(
                        "syntax/no-space-is-needed-before-the-equals-sign",
                        "Apache Pig rejects an '=' with no space around it",
                        "put a space before it",
                        checked -> written(
                                checked.syntax(Statement.Assignment.class)
                                        .map(Statement::span)
                                        .filter(span -> span.call() == null),
                                "\\w+=\\w.*")),
                extension(
                        "csv-inferred/names-in-any-script",
                        "Apache Pig's names have only the letters A to Z",
                        "use a position, or give the field another name with AS",
                        checked -> Stream.concat(
                                        checked.syntax(Statement.Assignment.class),
                                        checked.syntax(Statement.Split.class))
                                .map(Statement::span)
                                .filter(SyntaxDifferences::hasNameOutsideAscii)),
                extension(
                        "corners/not-not",
                        "Apache Pig rejects NOT NOT",
                        "leave both out",
                        checked -> written(checked.syntax(Term.Inversion.class).map(Term::span), "not\\s+not\\b.*")),
                extension(
                        "corners/a-cast-to-a-tuple-needs-no-keyword",
                        "Apache Pig rejects a cast to a tuple without the word",
                        "write (tuple(...))",
                        checked -> written(
                                checked.syntax(Term.Conversion.class)
                                        .filter(cast -> cast.type().kind() == Kind.TUPLE)
                                        .map(Term::span),
                                "\\(\\s*\\(.*")),
                extension(
                        "corners/a-literal-in-parentheses-is-a-condition",
                        "Apache Pig takes this condition for a tuple",
                        "leave out the parentheses",
                        checked -> written(
                                checked.syntax(Operation.Filter.class).map(Operation::span),
                                ".*\\bby\\s*\\(\\s*(true|false)\\s*\\)")),
                extension(
                        "corners/a-literal-in-parentheses-is-a-limit",
                        "Apache Pig takes this count for a tuple",
                        "leave out the parentheses",
                        checked -> written(
                                checked.syntax(Operation.Limit.class).map(Operation::span),
                                ".*\\s\\(\\s*\\d+L?\\s*\\)")),
                extension(
                        "corners/a-macro-takes-a-negative-number",
                        "Apache Pig rejects a negative number as a macro's argument",
                        "put it in quotes",
                        checked -> Stream.ofNullable(checked.statement().span().call())
                                .filter(call ->
                                        Syntax.tokens(call.text()).stream().anyMatch(token -> token.is("-")))),
                extension(
                        "corners/union-of-a-relation-with-itself",
                        "Apache Pig rejects a UNION that names a relation twice",
                        "copy it with FOREACH ... GENERATE * first",
                        checked -> checked.syntax(Operation.Union.class)
                                .filter(SyntaxDifferences::repeatsAnInput)
                                .map(Operation::span)));
    }

    private static Stream<Span> written(Stream<Span> places, String pattern) {
        return places.filter(span -> span.text().matches("(?is)" + pattern));
    }

    private static boolean hasNameOutsideAscii(Span statement) {
        return Syntax.tokens(statement.text()).stream()
                .anyMatch(token ->
                        token.kind() == Token.Kind.WORD && !token.text().matches("\\p{ASCII}*"));
    }

    private static boolean repeatsAnInput(Operation.Union union) {
        Set<String> seen = new HashSet<>();
        return union.inputs().stream()
                .anyMatch(input -> input instanceof Operation.Reference reference && !seen.add(reference.alias()));
    }
}
