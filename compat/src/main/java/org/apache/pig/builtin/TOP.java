package org.apache.pig.builtin;

import java.io.IOException;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import trotter.compat.adapter.BuiltinCall;
import trotter.compat.adapter.BuiltinFunction;
import trotter.compat.adapter.Partials;

/** The function of that name, with its stages. A partial result has the form of the arguments. */
public class TOP extends BuiltinFunction<DataBag> implements Algebraic {
    public TOP() {
        this("DESC");
    }

    public TOP(String order) {
        super(new BuiltinCall("TOP", order));
    }

    @Override
    public @Nullable DataBag exec(Tuple input) throws IOException {
        return super.exec(input);
    }

    @Override
    public String getInitial() {
        return Initial.class.getName();
    }

    @Override
    public String getIntermed() {
        return Intermed.class.getName();
    }

    @Override
    public String getFinal() {
        return Final.class.getName();
    }

    /** Passes its arguments on. */
    public static class Initial extends EvalFunc<Tuple> {
        public Initial() {}

        public Initial(String order) {}

        @Override
        public Tuple exec(Tuple input) throws IOException {
            return TupleFactory.getInstance().newTuple(input.getAll());
        }
    }

    /** Keeps the top rows of several partial results. Gives null if there are none. */
    public static class Intermed extends EvalFunc<Tuple> {
        private final TOP top;

        public Intermed() {
            this("DESC");
        }

        public Intermed(String order) {
            top = new TOP(order);
        }

        @Override
        public @Nullable Tuple exec(Tuple input) throws IOException {
            Tuple merged = Partials.joinBags(input, 2);
            if (merged != null) {
                merged.set(2, top.exec(merged));
            }
            return merged;
        }
    }

    /** Gives the top rows of several partial results. */
    public static class Final extends EvalFunc<DataBag> {
        private final TOP top;

        public Final() {
            this("DESC");
        }

        public Final(String order) {
            top = new TOP(order);
        }

        @Override
        public @Nullable DataBag exec(Tuple input) throws IOException {
            Tuple merged = Partials.joinBags(input, 2);
            return merged == null ? null : top.exec(merged);
        }
    }
}
