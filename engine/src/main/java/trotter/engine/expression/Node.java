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
    /** Whether it only names a column of the input. */
    private final boolean column;

    private boolean shared;

    /** The bytes of a value that is the same in every row, or -1 until it is known. */
    private long constantBytes = -1;

    Node(Computation computation, Shapes.Shape shape, boolean column, Warnings warnings) {
        this.column = column;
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

    /** Its values, whose bytes count towards the frame's. */
    Vector encoded(Frame frame) {
        if (frame.size() == 0) {
            return new NullVector(0);
        } else if (column) {
            return computation.apply(frame);
        }

        Vector values = values(frame);
        if (shape.column() != Shapes.NO_COLUMN) {
            frame.attempt().charge(ValueBytes.of(isRepeated() ? values.loaded() : values));
            return values;
        }
        constantBytes = constantBytes < 0 ? values.gather(new int[1], 1).bytes() : constantBytes;
        frame.attempt().charge(constantBytes * frame.size());
        return values;
    }

    /** Its values, for a reader that takes a row at a time. A constant is then never copied, so it does not count. */
    Vector rowByRow(Frame frame) {
        return shape.column() == Shapes.NO_COLUMN && frame.size() > 0 ? values(frame) : encoded(frame);
    }

    /** The rows in which a boolean has the wanted value or is null. */
    Outcome select(Frame frame, boolean wanted) {
        if (frame.size() == 0) {
            return new Outcome(frame, frame, null);
        }
        Vector truths = shared ? once(frame) : frame.attempt().resume(this, frame);
        if (truths != null) {
            return Outcome.ofTruths(frame, truths, wanted);
        }
        Outcome outcome = computation.select(frame, wanted);
        frame.attempt()
                .keep(this, frame, outcome.tested().size(), () -> (wanted ? outcome : outcome.opposite()).truths());
        return outcome;
    }

    private boolean isRepeated() {
        return shared || shape.isRepeated();
    }

    private Vector values(Frame frame) {
        return isRepeated() ? once(frame) : compute(frame);
    }

    private Vector once(Frame frame) {
        Vector values = frame.recall(this);
        values = values == null ? frame.recall(shape) : values;
        if (values == null) {
            values = compute(frame);
            boolean quiet =
                    shape.isRepeated() && warnings.events() == frame.attempt().eventsAtStart();
            frame.remember(quiet ? shape : this, values);
        }
        return values;
    }

    private Vector compute(Frame frame) {
        Vector saved = frame.attempt().resume(this, frame);
        if (saved != null) {
            return saved;
        }
        Vector computed = computation.apply(frame);
        Vector values =
                shape.column() == Shapes.NO_COLUMN ? computed : frame.attempt().holdOrSpill(computed);
        frame.attempt().keep(this, frame, values.size(), () -> values);
        return values;
    }
}
