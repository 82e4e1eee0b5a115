package trotter.engine.cast;

import trotter.engine.task.TaskContext;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.source.Span;
import trotter.language.type.Caster;
import trotter.language.type.Type;

/** A caster that runs a user's code, such as a LoadCaster. */
public interface ForeignCaster extends Caster.Foreign {
    /** An instance for one place in the script, in one task. */
    Reader open(Span span, TaskContext task);

    /** Reads each bytearray as a type, and gives null for those that it cannot read. */
    interface Reader {
        Vector read(BytesVector bytes, Type target);
    }
}
