package trotter.language.analysis;

import trotter.language.plan.Distinct;
import trotter.language.plan.Filter;
import trotter.language.syntax.Operation;
import trotter.language.syntax.OperationVisitor;

/** Hands each operator to its translation. */
record OperationTranslator(Translator translator, RelationTarget target) implements OperationVisitor<Relation> {
    /** As in Apache Pig, a forbidden operator counts only if something reads its result, and never in a nested block. */
    Relation translate(Operation operation) {
        String operator = operation instanceof Operation.Native
                ? "mapreduce"
                : operation.getClass().getSimpleName();
        translator.environment().permit(operator, operation.span());
        return operation.accept(this);
    }

    @Override
    public Relation reference(Operation.Reference operation) {
        return translator.relation(operation.alias(), operation.span());
    }

    @Override
    public Relation previous(Operation.Previous operation) {
        return translator.relation(translator.environment().lastName(), operation.span());
    }

    @Override
    public Relation parallel(Operation.Parallel operation) {
        return new OperationTranslator(translator, new RelationTarget(target.name(), target.label(), operation.tasks()))
                .translate(operation.operation());
    }

    @Override
    public Relation load(Operation.Load operation) {
        return LoadTranslation.translate(operation, translator, target);
    }

    @Override
    public Relation filter(Operation.Filter operation) {
        Relation input = translator.input(operation.input());
        return translator.keepingSchema(
                input,
                target,
                () -> new Filter(
                        input.plan(), translator.scope(input).condition(operation.condition()), target.label()));
    }

    @Override
    public Relation foreach(Operation.Foreach operation) {
        return ForeachTranslation.translate(operation, translator, target);
    }

    @Override
    public Relation group(Operation.Group operation) {
        return GroupTranslation.translate(operation, translator, target);
    }

    @Override
    public Relation cube(Operation.Cube operation) {
        return CubeTranslation.translate(operation, translator, target);
    }

    @Override
    public Relation join(Operation.Join operation) {
        return JoinTranslation.join(operation, translator, target);
    }

    @Override
    public Relation cross(Operation.Cross operation) {
        return JoinTranslation.cross(operation, translator, target);
    }

    @Override
    public Relation union(Operation.Union operation) {
        return UnionTranslation.translate(operation, translator, target);
    }

    @Override
    public Relation distinct(Operation.Distinct operation) {
        Relation input = translator.input(operation.input());
        return target.like(
                input, new Distinct(input.plan(), target.distribution(operation.partitioner()), target.label()));
    }

    @Override
    public Relation order(Operation.Order operation) {
        return OrderTranslation.order(operation, translator, target);
    }

    @Override
    public Relation rank(Operation.Rank operation) {
        return OrderTranslation.rank(operation, translator, target);
    }

    @Override
    public Relation limit(Operation.Limit operation) {
        return LimitTranslation.limit(operation, translator, target);
    }

    @Override
    public Relation sample(Operation.Sample operation) {
        return LimitTranslation.sample(operation, translator, target);
    }

    @Override
    public Relation stream(Operation.Stream operation) {
        return StreamTranslation.translate(operation, translator, target);
    }

    @Override
    public Relation nativeJob(Operation.Native operation) {
        return NativeTranslation.translate(operation, translator, target);
    }
}
