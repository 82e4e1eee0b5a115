package trotter.language.analysis;

import java.util.function.Function;
import trotter.language.expression.Expression;
import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.syntax.Operation;

/** Hands each operator to its translation. */
record OperationTranslator(Translator translator, RelationTarget target) {
    /** As in Apache Pig, a forbidden operator counts only if something reads its result, and never in a nested block. */
    Relation translate(Operation operation) {
        String operator = operation instanceof Operation.Native
                ? "mapreduce"
                : operation.getClass().getSimpleName();
        translator.environment().permit(operator, operation.span());
        if (operation instanceof Operation.Load load) {
            return LoadTranslation.translate(load, translator, target);
        } else if (operation instanceof Operation.Filter filter) {
            return filter(translator.input(filter.input()), scope -> scope.condition(filter.condition()));
        } else if (operation instanceof Operation.Foreach foreach) {
            return ForeachTranslation.translate(foreach, translator, target);
        } else if (operation instanceof Operation.Group group) {
            return GroupTranslation.translate(group, translator, target);
        } else if (operation instanceof Operation.Join join) {
            return JoinTranslation.join(join, translator, target);
        } else if (operation instanceof Operation.Cross cross) {
            return JoinTranslation.cross(cross, translator, target);
        } else if (operation instanceof Operation.Order order) {
            return OrderTranslation.order(order, translator, target);
        } else if (operation instanceof Operation.Rank rank) {
            return OrderTranslation.rank(rank, translator, target);
        } else if (operation instanceof Operation.Limit limit) {
            return LimitTranslation.limit(limit, translator, target);
        } else if (operation instanceof Operation.Sample sample) {
            return filter(translator.input(sample.input()), scope -> LimitTranslation.sample(sample, scope));
        } else if (operation instanceof Operation.Distinct distinct) {
            Relation input = translator.input(distinct.input());
            return target.like(
                    input, new Distinct(input.plan(), target.distribution(distinct.partitioner()), target.label()));
        } else if (operation instanceof Operation.Union union) {
            return UnionTranslation.translate(union, translator, target);
        } else if (operation instanceof Operation.Cube cube) {
            return CubeTranslation.translate(cube, translator, target);
        } else if (operation instanceof Operation.Stream stream) {
            return StreamTranslation.translate(stream, translator, target);
        } else if (operation instanceof Operation.Native job) {
            return NativeTranslation.translate(job, translator, target);
        } else if (operation instanceof Operation.Reference reference) {
            return translator.relation(reference.alias(), reference.span());
        } else if (operation instanceof Operation.Previous) {
            return translator.relation(translator.environment().lastName(), operation.span());
        } else if (operation instanceof Operation.Parallel parallel) {
            RelationTarget withTasks = new RelationTarget(target.name(), target.label(), parallel.tasks());
            return new OperationTranslator(translator, withTasks).translate(parallel.operation());
        }
        throw new IllegalArgumentException("no translation for " + operation.getClass());
    }

    /** FILTER, SAMPLE or a branch of SPLIT. */
    Relation filter(Relation input, Function<Scope, Expression> condition) {
        return translator.keepingSchema(
                input,
                target,
                () -> new Filter(input.plan(), condition.apply(translator.scope(input)), target.label()));
    }
}
