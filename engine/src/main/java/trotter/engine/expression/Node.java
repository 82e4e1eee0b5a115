package trotter.engine.expression;

import trotter.engine.task.Warnings;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;

/**
 * One step of a compiled expression. If it has several users, it is computed once for them all. Equal steps from
 * different places in the script share their values too, unless there has been a warning, which each must count.
 */
final class Node {
    private final Computation computation;
    private final Shapes.Shape shape;
    private final Warnings warnings;
    private boolean shared;

    Node(Computation computation, Shapes.Shape shape, Warnings warnings) {
        this.computation = computation;
        this.shape = shape;
        this.warnings = warnings;
    }

    /** Marks the node as used more than once. */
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
        return shared || shape.isRepeated() ? once(frame) : computation.apply(frame);
    }

    /** The rows in which a boolean has the wanted value or is null. */
    Outcome select(Frame frame, boolean wanted) {
        if (frame.size() == 0) {
            return new Outcome(frame, frame, null);
        }
        return shared ? Outcome.ofTruths(frame, once(frame), wanted) : computation.select(frame, wanted);
    }

    private Vector once(Frame frame) {
        Vector values = frame.recall(this);
        values = values == null ? frame.recall(shape) : values;
        if (values == null) {
            values = computation.apply(frame);
            boolean quiet = shape.isRepeated() && warnings.events() == frame.eventsAtStart();
            frame.remember(quiet ? shape : this, values);
        }
        return values;
    }
}
