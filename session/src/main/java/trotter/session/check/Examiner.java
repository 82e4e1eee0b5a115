package trotter.session.check;

import java.util.List;
import trotter.language.analysis.Analyser;
import trotter.language.catalog.Catalog;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Statement;

/** Follows a check through its statements. By default it does nothing, as in a run. */
public interface Examiner {
    Examiner NONE = new Examiner() {};

    /** What analysis is to be told about the world. */
    default Catalog catalog(Catalog real) {
        return real;
    }

    /** Tells whether the statement is to be interpreted. */
    default boolean before(Statement statement, Analyser analyser) {
        return true;
    }

    /** @param sinks those that the statement made */
    default void after(Statement statement, Analyser analyser, List<Sink> sinks) {}

    /** Whether a mistake may come only from what the check cannot know. */
    default boolean excuses(Diagnostic mistake) {
        return false;
    }

    /** Whether a mistake in a relation that nothing uses only warns, as in a run. */
    default boolean forgivesUnused() {
        return false;
    }
}
