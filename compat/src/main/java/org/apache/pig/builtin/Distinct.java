package org.apache.pig.builtin;

import java.io.IOException;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.SingleTupleBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import trotter.compat.adapter.BuiltinCall;
import trotter.compat.adapter.BuiltinFunction;
import trotter.compat.adapter.Partials;

/** The function of that name, with its stages. A partial result holds a bag. */
public class Distinct extends BuiltinFunction<DataBag> implements Algebraic {
    public Distinct() {
        super(new BuiltinCall("Distinct"));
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
        return Intermediate.class.getName();
    }

    @Override
    public String getFinal() {
        return Final.class.getName();
    }

    /** Takes a bag, or one row as Apache Pig gives it. */
    public static class Initial extends EvalFunc<Tuple> {
        @Override
        public Tuple exec(Tuple input) throws IOException {
            Object rows = input.get(0);
            return TupleFactory.getInstance().newTuple(rows instanceof Tuple row ? new SingleTupleBag(row) : rows);
        }
    }

    /** Merges partial results into one. */
    public static class Intermediate extends EvalFunc<Tuple> {
        private final Final distinct = new Final();

        @Override
        public Tuple exec(Tuple input) throws IOException {
            return TupleFactory.getInstance().newTuple(distinct.exec(input));
        }
    }

    /** Gives the distinct rows of several partial results. */
    public static class Final extends EvalFunc<DataBag> {
        private final Distinct distinct = new Distinct();

        @Override
        public @Nullable DataBag exec(Tuple input) throws IOException {
            Tuple merged = Partials.joinBags(input, 0);
            return merged == null ? new DefaultDataBag() : distinct.exec(merged);
        }
    }
}
