package trotter.engine.expression;

import trotter.engine.vector.Vector;

/** What a {@link Node} computes. Its frame is never empty. */
interface Computation {
    /** One value for each row, or for the first ones if a {@code Kernel} stops early. The vector may be encoded. */
    Vector apply(Frame frame);

    /** The rows in which a boolean has the wanted value or is null. */
    default Outcome select(Frame frame, boolean wanted) {
        Vector truths = apply(frame);
        return Outcome.ofTruths(frame.head(truths.size()), truths, wanted);
    }

    /** A boolean that is computed by selecting rows, and made into a vector only if one is asked for. */
    interface Condition extends Computation {
        @Override
        Outcome select(Frame frame, boolean wanted);

        @Override
        default Vector apply(Frame frame) {
            return select(frame, true).truths();
        }
    }
}
