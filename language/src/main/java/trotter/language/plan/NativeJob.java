package trotter.language.plan;

import java.util.List;
import trotter.language.source.Span;
import trotter.language.syntax.Name;

/**
 * MAPREDUCE or NATIVE: a user's job jar, which runs between a STORE and a LOAD. Plans hold only the LOAD.
 *
 * @param input the STORE of the relation that the job reads
 * @param files further jars and files that the job needs
 * @param span the operator; it is the same object each time that one statement is analysed
 */
public record NativeJob(Sink input, Name jar, List<Name> files, List<String> arguments, Load result, Span span) {
    public Sink.Store store() {
        return (Sink.Store) input.action();
    }
}
