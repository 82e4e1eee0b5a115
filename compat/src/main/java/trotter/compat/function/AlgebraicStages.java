package trotter.compat.function;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.SingleTupleBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigValues;
import trotter.engine.vector.Batch;
import trotter.language.type.Field;
import trotter.language.type.Kind;

/** The instances of an algebraic function in one task. A task makes only the stages that it uses. */
final class AlgebraicStages {
    private final JavaCall call;
    private final EvalFunc<?> whole;
    private @Nullable EvalFunc<?> initial;
    private @Nullable EvalFunc<?> intermediate;
    private @Nullable EvalFunc<?> last;

    AlgebraicStages(JavaCall call) {
        this.call = call;
        whole = call.instance(call.function().spec().name());
    }

    JavaCall call() {
        return call;
    }

    /** The arguments for one row. A lone bag's fields are the columns; otherwise each column is an argument, a bag's as a tuple. */
    Tuple arguments(Batch rows, int row) throws IOException {
        Tuple fields = PigValues.row(rows, row);
        List<Field> parameters = call.function().parameters();
        if (parameters.size() == 1) {
            return holding(new SingleTupleBag(fields));
        }
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i).type().kind() == Kind.BAG && fields.get(i) instanceof Tuple only) {
                fields.set(i, new SingleTupleBag(only));
            }
        }
        return fields;
    }

    @Nullable
    Tuple start(Tuple arguments) throws IOException {
        if (initial == null) {
            initial = stage(Algebraic::getInitial);
        }
        return partial(initial, arguments);
    }

    @Nullable
    Tuple merge(DataBag partials) throws IOException {
        if (intermediate == null) {
            intermediate = stage(Algebraic::getIntermed);
        }
        return partial(intermediate, holding(partials));
    }

    @Nullable
    Object finish(DataBag partials) throws IOException {
        if (last == null) {
            last = stage(Algebraic::getFinal);
        }
        return last.exec(holding(partials));
    }

    /** On Apache Pig the stages never meet an empty bag, so they need not be ready for one. */
    @Nullable
    Object ofEmptyBag() throws IOException {
        return whole.exec(holding(new DefaultDataBag()));
    }

    private EvalFunc<?> stage(Function<Algebraic, String> name) {
        return call.instance(FuncSpec.getClassNameFromSpec(name.apply((Algebraic) whole)));
    }

    private static @Nullable Tuple partial(EvalFunc<?> stage, Tuple input) throws IOException {
        Object result = stage.exec(input);
        if (result != null && !(result instanceof Tuple)) {
            throw new ExecException(stage.getClass().getName() + " must give a Tuple, not a "
                    + result.getClass().getName());
        }
        return (Tuple) result;
    }

    private static Tuple holding(DataBag bag) {
        return TupleFactory.getInstance().newTuple(bag);
    }
}
