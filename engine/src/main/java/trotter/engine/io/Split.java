package trotter.engine.io;

import java.io.Serializable;
import java.util.List;

/** A piece of input that one task can read alone. The sizes of a LOAD's splits are the statistics that the planner uses. */
public interface Split extends Serializable {
    /** Its size as stored. */
    long bytes();

    /** A guess at the size of its rows as plain text. */
    default long expandedBytes() {
        return bytes();
    }

    /** The machines that hold its bytes. Finding them may take a call to a server, so only a cluster's back end asks. */
    default List<String> hosts() {
        return List.of();
    }
}
