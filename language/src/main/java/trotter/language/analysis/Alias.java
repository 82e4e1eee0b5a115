package trotter.language.analysis;

import org.jspecify.annotations.Nullable;

/**
 * What a name stands for. A failed statement still has a relation if its schema is beyond doubt, as after a FILTER, so
 * that later statements can be checked.
 */
record Alias(@Nullable Relation relation, @Nullable RelationErrors failure) {}
