package trotter.language.analysis;

import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/**
 * What a name stands for. A statement with errors still gives a relation, so that later statements can be analysed.
 *
 * @param errors why it cannot run; null if it can
 * @param origin the statement that first used something missing; null if nothing is missing
 */
record Alias(
        Relation relation,
        @Nullable RelationErrors errors,
        ResolutionState resolution,
        @Nullable Span origin) {
    /** What is known of its schema, whatever errors lie behind it. */
    Schema schema() {
        return relation.schema().known() || resolution == ResolutionState.RESOLVED
                ? relation.schema()
                : Schema.UNRESOLVED;
    }
}
