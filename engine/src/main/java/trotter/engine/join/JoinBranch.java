package trotter.engine.join;

import java.util.List;
import trotter.engine.exchange.Exchange;
import trotter.engine.operator.Operator;
import trotter.engine.operator.OperatorContext;
import trotter.engine.operator.OperatorFactory;

/**
 * Starts one of the two ways in which an adaptive join may go. It passes either all rows or none.
 *
 * @param ifComplete whether this is the way for a broadcast that stayed within its {@link BroadcastLimit}
 */
public record JoinBranch(BuildSide build, boolean ifComplete) implements OperatorFactory {
    @Override
    public Operator open(OperatorContext context, Operator next) {
        return build.open(context).isComplete() == ifComplete ? next : rows -> false;
    }

    @Override
    public List<Exchange> reads() {
        return build.reads();
    }
}
