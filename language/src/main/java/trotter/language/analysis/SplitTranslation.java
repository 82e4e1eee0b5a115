package trotter.language.analysis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import trotter.language.expression.Expression;
import trotter.language.expression.IsNull;
import trotter.language.expression.Not;
import trotter.language.expression.Or;
import trotter.language.plan.Label;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;

/** SPLIT: a filter for each branch. An error in one condition leaves the other branches whole. */
final class SplitTranslation {
    private SplitTranslation() {}

    static Map<String, Alias> translate(Statement.Split split, Environment environment) {
        RelationTarget input = new RelationTarget(Environment.UNNAMED, new Label(null, split.span()), 0);
        Alias source = new Translator(environment, split.span()).define(input, translator -> {
            environment.permit("split", split.span());
            return translator.input(split.input());
        });
        Map<String, Alias> aliases = new LinkedHashMap<>();
        for (Statement.Branch branch : split.branches()) {
            aliases.put(
                    branch.alias().text(),
                    branch(
                            source,
                            branch.alias(),
                            split.span(),
                            environment,
                            scope -> scope.condition(branch.condition())));
        }
        Statement.Otherwise otherwise = split.otherwise();
        if (otherwise != null) {
            aliases.put(
                    otherwise.alias().text(),
                    branch(
                            source,
                            otherwise.alias(),
                            split.span(),
                            environment,
                            scope -> noneHolds(split.branches(), otherwise.all(), scope)));
        }
        return aliases;
    }

    private static Alias branch(
            Alias source, Name name, Span span, Environment environment, Function<Scope, Expression> condition) {
        if (source.resolution() == ResolutionState.FAILED) {
            return source;
        }
        RelationTarget target = new RelationTarget(name.text(), new Label(name.text(), span), 0);
        return new Translator(environment, span)
                .define(
                        target,
                        translator ->
                                new OperationTranslator(translator, target).filter(translator.read(source), condition));
    }

    private static Expression noneHolds(List<Statement.Branch> branches, boolean takesNull, Scope scope) {
        Expression any =
                PredicateTyping.or(scope.translator().each(branches, branch -> scope.condition(branch.condition())));
        return takesNull ? new Or(List.of(new IsNull(any), new Not(any))) : new Not(any);
    }
}
