package trotter.language.analysis;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import trotter.language.source.Diagnostic;

/**
 * Why a relation cannot be run. Failures share their causes, so track them by identity.
 *
 * @param own the mistakes in its own statement
 * @param causes the failures of the relations that it reads
 * @param fatal whether its own mistakes fail a script in which nothing reads the relation
 */
record RelationErrors(List<Diagnostic> own, List<RelationErrors> causes, boolean fatal) {
    /** Every mistake once, causes first. */
    static List<Diagnostic> mistakes(List<RelationErrors> failures) {
        Set<Diagnostic> mistakes = new LinkedHashSet<>();
        Set<RelationErrors> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (RelationErrors failure : failures) {
            failure.collect(seen, mistakes);
        }
        return List.copyOf(mistakes);
    }

    private void collect(Set<RelationErrors> seen, Set<Diagnostic> mistakes) {
        if (seen.add(this)) {
            for (RelationErrors cause : causes) {
                cause.collect(seen, mistakes);
            }
            mistakes.addAll(own);
        }
    }
}
