package trotter.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/** A relational operator as written. An input is a {@link Reference}, {@link Previous} or an operator in parentheses. */
public sealed interface Operation {
    Span span();

    /** An alias; as a whole statement, {@code b = a;}. */
    record Reference(String alias, Span span) implements Operation {}

    /** {@code @}, the relation defined last. */
    record Previous(Span span) implements Operation {}

    /** Any operator followed by {@code PARALLEL n}. */
    record Parallel(Operation operation, int tasks, Span span) implements Operation {}

    record Load(
            Name location,
            @Nullable FunctionClause using,
            @Nullable SchemaClause schema,
            Span span) implements Operation {}

    record Filter(Operation input, Term condition, Span span) implements Operation {}

    /** The block is empty for a plain GENERATE. */
    record Foreach(Operation input, List<NestedAssignment> block, List<GenerateItem> items, Span span)
            implements Operation {}

    /** GROUP or COGROUP. */
    record Group(
            List<GroupInput> inputs,
            @Nullable Name hint,
            @Nullable Name partitioner,
            Span span) implements Operation {}

    record Cube(Operation input, List<Dimensions> dimensions, Span span) implements Operation {}

    /** At least two inputs; exactly two for an outer join. The hint is as written, and unchecked. */
    record Join(
            List<JoinInput> inputs,
            JoinKind kind,
            @Nullable Name hint,
            @Nullable Name partitioner,
            Span span) implements Operation {}

    record Cross(List<Operation> inputs, @Nullable Name partitioner, Span span) implements Operation {}

    record Union(List<Operation> inputs, boolean onSchema, Span span) implements Operation {}

    record Distinct(Operation input, @Nullable Name partitioner, Span span) implements Operation {}

    record Order(
            Operation input, List<OrderKey> keys, @Nullable FunctionClause comparator, Span span)
            implements Operation {}

    /** There are no keys without BY. */
    record Rank(Operation input, List<OrderKey> keys, boolean dense, Span span) implements Operation {}

    record Limit(Operation input, Term count, Span span) implements Operation {}

    record Sample(Operation input, Term fraction, Span span) implements Operation {}

    /** The command is the text between backticks if inline, and otherwise a name from DEFINE. */
    record Stream(
            Operation input,
            Name command,
            boolean inline,
            @Nullable SchemaClause schema,
            Span span) implements Operation {}

    /** MAPREDUCE or NATIVE: stores a relation, runs a jar and loads its result. */
    record Native(
            Name jar,
            List<Name> files,
            Statement.Store store,
            Load load,
            @Nullable Name arguments,
            Span span) implements Operation {}

    /**
     * One input of GROUP.
     *
     * @param keys empty for ALL and ANY; {@code BY (a, b)} gives two, and so does {@code BY (1, 2)}
     */
    record GroupInput(Operation input, Grouping grouping, List<Term> keys, boolean inner, Span span) {}

    /** The word after an input of GROUP. */
    enum Grouping {
        BY,
        ALL,
        ANY
    }

    /** One input of JOIN. {@code BY (a, b)} gives two keys. */
    record JoinInput(Operation input, List<Term> keys, Span span) {}

    /** Which sides keep the rows that match nothing. */
    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    /** {@code CUBE(a, b)} or {@code ROLLUP(a, b)}. */
    record Dimensions(boolean rollup, List<Term> terms, Span span) {}
}
