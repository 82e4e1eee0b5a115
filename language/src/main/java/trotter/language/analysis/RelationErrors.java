package trotter.language.analysis;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import trotter.language.source.Diagnostic;

/**
 * The errors that keep a relation from running. Several relations may share a cause, so track these by identity.
 *
 * @param own the errors in its own statement
 * @param causes the errors of the relations that it reads
 * @param fatal whether its own errors fail a script in which nothing reads the relation
 */
record RelationErrors(List<Diagnostic> own, List<RelationErrors> causes, boolean fatal) {
    /** Every error once, causes first. */
    static List<Diagnostic> flatten(List<RelationErrors> relations) {
        Set<Diagnostic> errors = new LinkedHashSet<>();
        Set<RelationErrors> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (RelationErrors found : relations) {
            found.collect(seen, errors);
        }
        return List.copyOf(errors);
    }

    private void collect(Set<RelationErrors> seen, Set<Diagnostic> errors) {
        if (seen.add(this)) {
            for (RelationErrors cause : causes) {
                cause.collect(seen, errors);
            }
            errors.addAll(own);
        }
    }
}
