package trotter.engine.expression;

import java.util.function.Function;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;

/** One step of a compiled expression. */
final class Node {
    private final Function<Frame, Vector> computation;
    private boolean shared;

    Node(Function<Frame, Vector> computation) {
        this.computation = computation;
    }
    /** Marks the node as used more than once, so that frames cache its values. */
    void share() {
        shared = true;
    }

    Vector evaluate(Frame frame) {
        return encoded(frame).flat();
    }

    Vector encoded(Frame frame) {
        if (frame.size() == 0) {
            return new NullVector(0);
        }
        Vector values = shared ? frame.recall(this) : null;
        if (values == null) {
            values = computation.apply(frame);
            if (shared) {
                frame.remember(this, values);
            }
        }
        return values;
    }
}
