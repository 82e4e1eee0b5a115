package trotter.lint;

import static trotter.lint.Difference.ANY_STATEMENT;
import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import trotter.language.parser.Characters;
import trotter.language.source.Span;
import trotter.language.syntax.NestedAssignment;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Operation;
import trotter.language.syntax.OrderKey;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;

/** The forms of ordinary Pig Latin that Apache Pig's parser rejects. */
final class ParserDifferences {
    private static final String STATEMENTS = "only-here/statements-take-looser-punctuation";
    private static final String EXPRESSIONS = "only-here/expressions-take-looser-forms";

    private static final Pattern TIGHT_ASSIGNMENT =
            Pattern.compile("\\w++(=[\\w@]|[\\w, \t]*+([\r\n]|/\\*|--)[^(=]*=)");

    private ParserDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        "syntax/no-space-is-needed-before-the-equals-sign",
                        "Apache Pig needs a space, and nothing else, before this '='",
                        "write it as 'alias = ...'",
                        on(Statement.Assignment.class, MacroCall.class),
                        checked -> Stream.of(checked.statement().span().outermost())
                                .filter(span -> !checked.isImported()
                                        && (span != checked.statement().span()
                                                || checked.statement() instanceof Statement.Assignment)
                                        && TIGHT_ASSIGNMENT.matcher(span.text()).lookingAt())),
                extension(
                        STATEMENTS,
                        "Apache Pig rejects an operator without an alias",
                        "put 'alias =' before it",
                        on(Statement.Assignment.class),
                        checked -> checked.syntax(Statement.Assignment.class)
                                .filter(assignment -> assignment.alias() == null
                                        && assignment.span().call() == null
                                        && !checked.isImported()
                                        && !assignment.span().text().matches("(?s)(=>|\\$).*"))
                                .map(Statement::span)),
                extension(
                        STATEMENTS,
                        "after an operator with =>, Apache Pig takes only a command such as DUMP",
                        "give it an alias",
                        on(Statement.Assignment.class),
                        checked -> checked.syntax(Statement.Assignment.class)
                                .filter(assignment -> assignment.alias() == null
                                        && assignment.span().text().startsWith("=>")
                                        && checked.later()
                                                .limit(1)
                                                .anyMatch(next -> !MacroDifferences.isCommand(next.statement())))
                                .map(Statement::span)),
                extension(
                        STATEMENTS,
                        "Apache Pig rejects a SPLIT with one branch",
                        "write a FILTER",
                        on(Statement.Split.class),
                        checked -> checked.syntax(Statement.Split.class)
                                .filter(split -> split.branches().size() == 1 && split.otherwise() == null)
                                .map(Statement::span)),
                extension(
                        STATEMENTS,
                        "Apache Pig needs a ';' at the end of this block, and no PARALLEL after it",
                        "end it with ';}'",
                        on(Operation.Foreach.class),
                        ParserDifferences::blockEnds),
                extension(
                        STATEMENTS,
                        "Apache Pig rejects these parentheses",
                        "leave them out",
                        ANY_STATEMENT,
                        checked -> Stream.concat(enclosedRelations(checked), enclosedKeys(checked))),
                extension(
                        "corners/not-not",
                        "Apache Pig rejects NOT NOT",
                        "leave both out",
                        on(Term.Inversion.class),
                        checked -> checked.syntax(Term.Inversion.class)
                                .map(Term::span)
                                .filter(span -> span.text().matches("(?is)not\\s+not\\b.*"))),
                extension(
                        "corners/a-cast-to-a-tuple-needs-no-keyword",
                        "in a cast, Apache Pig needs the words tuple and bag, and takes no names",
                        "write the type as in (bag{tuple(int, int)})",
                        on(Term.Conversion.class),
                        checked -> checked.syntax(Term.Conversion.class)
                                .filter(cast -> cast.type().kind().isComplex() && hasLooseType(cast, checked.written()))
                                .map(Term::span)),
                extension(
                        "corners/a-literal-in-parentheses-is-a-condition",
                        "Apache Pig takes this condition for a tuple",
                        "leave out the parentheses",
                        on(Term.Literal.class),
                        checked -> checked.syntax(Term.Literal.class)
                                .filter(literal -> literal.value() instanceof Boolean
                                        && literal.span().text().startsWith("("))
                                .map(Term::span)),
                extension(
                        "corners/a-literal-in-parentheses-is-a-limit",
                        "Apache Pig takes this number for a tuple",
                        "leave out the parentheses",
                        on(Operation.Limit.class, NestedOperation.Limit.class, Operation.Sample.class),
                        checked -> Stream.of(
                                        checked.syntax(Operation.Limit.class).map(Operation.Limit::count),
                                        checked.syntax(NestedOperation.Limit.class)
                                                .map(NestedOperation.Limit::count),
                                        checked.syntax(Operation.Sample.class).map(Operation.Sample::fraction))
                                .flatMap(terms -> terms)
                                .filter(amount -> amount instanceof Term.Literal
                                        && checked.written()
                                                .is(checked.written().before(amount.span()), "("))
                                .map(Term::span)),
                extension(
                        EXPRESSIONS,
                        "Apache Pig takes no '.' or '#' after parentheses or a constant",
                        "give the value a name in a FOREACH of its own",
                        on(Term.Dereference.class, Term.Lookup.class),
                        checked -> Stream.concat(
                                        checked.syntax(Term.Dereference.class).map(Term.Dereference::base),
                                        checked.syntax(Term.Lookup.class).map(Term.Lookup::base))
                                .filter(base -> !(isField(base)
                                                || base instanceof Term.Invocation
                                                || base instanceof Term.Lookup)
                                        || (!isFollowedByItsMark(base)
                                                && checked.written()
                                                        .is(checked.written().after(base.span()), ")")))
                                .map(Term::span)),
                extension(
                        EXPRESSIONS,
                        "Apache Pig cannot read the least int or long",
                        "subtract 1 from the next one up",
                        on(Term.Literal.class),
                        checked -> checked.syntax(Term.Literal.class)
                                .filter(literal -> Objects.equals(literal.value(), Integer.MIN_VALUE)
                                        || Objects.equals(literal.value(), Long.MIN_VALUE))
                                .map(Term::span)),
                extension(
                        EXPRESSIONS,
                        "Apache Pig rejects these brackets around nothing but constants",
                        "call TOBAG or TOMAP",
                        on(Term.BagOf.class, Term.MapOf.class),
                        checked -> Stream.<Term>concat(
                                        checked.syntax(Term.BagOf.class).filter(bag -> areConstants(bag.items())),
                                        checked.syntax(Term.MapOf.class).filter(map -> areConstants(map.items())))
                                .map(Term::span)),
                extension(
                        EXPRESSIONS,
                        "Apache Pig's nested operators read only fields, and not a computed bag",
                        "compute the bag in an earlier FOREACH",
                        on(Operation.Foreach.class),
                        checked -> checked.syntax(Operation.Foreach.class).flatMap(ParserDifferences::computedInputs)));
    }

    private static Stream<Span> blockEnds(CheckedStatement checked) {
        return checked.syntax(Operation.Foreach.class)
                .filter(foreach -> foreach.span().text().endsWith("}"))
                .filter(foreach -> {
                    WrittenText text = checked.written();
                    int last = text.after(
                            foreach.items().get(foreach.items().size() - 1).span());
                    return text.is(last, "}") || (text.is(last, ";") && text.is(last + 2, "parallel"));
                })
                .map(Operation::span);
    }

    /** An alias takes no parentheses, and an operator only one pair. */
    private static Stream<Span> enclosedRelations(CheckedStatement checked) {
        return checked.syntax(Operation.class)
                .filter(relation -> mayFollowParenthesis(relation.span(), checked))
                .filter(relation -> {
                    WrittenText text = checked.written();
                    int before = text.before(relation.span());
                    return text.is(before, "(")
                            && (relation instanceof Operation.Reference || text.is(before - 1, "("));
                })
                .map(Operation::span);
    }

    /** Where it is, the statement need not be cut into tokens again. */
    private static boolean isFollowedByItsMark(Term base) {
        return ".#"
                        .indexOf(Characters.at(
                                base.span().source().text(), base.span().end()))
                >= 0;
    }

    /** This spares most statements from being cut into tokens again. */
    private static boolean mayFollowParenthesis(Span part, CheckedStatement checked) {
        Span whole = checked.statement().span();
        int first = whole.text().indexOf('(');
        return first >= 0 && whole.start() + first < part.start();
    }

    /** ORDER takes {@code (key DESC)} and not {@code (key) DESC}. RANK takes neither. */
    private static Stream<Span> enclosedKeys(CheckedStatement checked) {
        return checked.syntax(OrderKey.class)
                .map(key -> key.column().span())
                .filter(key -> mayFollowParenthesis(key, checked))
                .filter(key -> {
                    WrittenText text = checked.written();
                    int after = text.after(key);
                    return text.is(text.before(key), "(")
                            && (checked.syntax(Operation.Rank.class).findAny().isPresent()
                                    || (text.is(after, ")") && text.is(after + 1, "asc", "desc")));
                });
    }

    /** The type of a map's values is written as in a schema, and so may be loose. */
    private static boolean hasLooseType(Term.Conversion cast, WrittenText text) {
        int maps = 0;
        for (int at = text.before(cast.span()) + 2, depth = 1; depth > 0 && at < text.size(); at++) {
            depth += text.is(at, "(") ? 1 : text.is(at, ")") ? -1 : 0;
            maps += text.is(at, "[") ? 1 : text.is(at, "]") ? -1 : 0;
            if (maps == 0
                    && (text.is(at, ":")
                            || (text.is(at, "(") && !text.is(at - 1, "tuple"))
                            || (text.is(at, "{") && !text.is(at - 1, "bag")))) {
                return true;
            }
        }
        return false;
    }

    /** Apache Pig reads a negative number as a calculation. */
    private static boolean areConstants(List<Term> items) {
        return items.stream()
                .allMatch(item ->
                        item instanceof Term.Literal && !item.span().text().matches("(?s)[-$].*"));
    }

    private static boolean isField(Term term) {
        return term instanceof Term.Named || term instanceof Term.Position || term instanceof Term.Dereference;
    }

    private static Stream<Span> computedInputs(Operation.Foreach foreach) {
        Set<String> computed = new HashSet<>();
        List<Span> found = new ArrayList<>();
        for (NestedAssignment step : foreach.block()) {
            inputs(step.operation()).stream()
                    .filter(input -> input instanceof Term.Named named && computed.contains(named.name()))
                    .forEach(input -> found.add(input.span()));
            if (step.operation() instanceof NestedOperation.Value value && !isField(value.term())) {
                computed.add(step.alias().text());
            } else {
                computed.remove(step.alias().text());
            }
        }
        return found.stream();
    }

    private static List<Term> inputs(NestedOperation operation) {
        if (operation instanceof NestedOperation.Filter filter) {
            return List.of(filter.input());
        } else if (operation instanceof NestedOperation.Order order) {
            return List.of(order.input());
        } else if (operation instanceof NestedOperation.Distinct distinct) {
            return List.of(distinct.input());
        } else if (operation instanceof NestedOperation.Limit limit) {
            return List.of(limit.input());
        } else if (operation instanceof NestedOperation.Foreach foreach) {
            return List.of(foreach.input());
        }
        return operation instanceof NestedOperation.Cross cross ? cross.inputs() : List.of();
    }
}
