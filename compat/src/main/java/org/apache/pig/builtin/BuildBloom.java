package org.apache.pig.builtin;

import java.io.IOException;
import java.util.Objects;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import trotter.compat.adapter.BuiltinCall;
import trotter.compat.adapter.BuiltinFunction;

/** The function of that name, with its stages. A partial result holds a filter. */
public class BuildBloom extends BuiltinFunction<DataByteArray> implements Algebraic {
    public BuildBloom(String hash, String keys, String rate) {
        super(new BuiltinCall("BuildBloom", hash, keys, rate));
    }

    public BuildBloom(String hash, String fixed, String bits, String hashes) {
        super(new BuiltinCall("BuildBloom", hash, fixed, bits, hashes));
    }

    @Override
    public @Nullable DataByteArray exec(Tuple input) throws IOException {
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

    /** Filters of one shape have the same header, so all their bytes can be joined alike. */
    private DataByteArray union(Tuple input) throws IOException {
        byte[] union = Objects.requireNonNull(exec(TupleFactory.getInstance().newTuple(new DefaultDataBag())))
                .get();
        for (Tuple partial : Objects.requireNonNull(DataType.toBag(input.get(0)))) {
            byte[] filter = ((DataByteArray) Objects.requireNonNull(partial.get(0))).get();
            for (int i = 0; i < union.length; i++) {
                union[i] |= filter[i];
            }
        }
        return new DataByteArray(union);
    }

    /** Builds the filter of a bag. */
    public static class Initial extends EvalFunc<Tuple> {
        private final BuildBloom build;

        public Initial(String hash, String keys, String rate) {
            build = new BuildBloom(hash, keys, rate);
        }

        public Initial(String hash, String fixed, String bits, String hashes) {
            build = new BuildBloom(hash, fixed, bits, hashes);
        }

        @Override
        public Tuple exec(Tuple input) throws IOException {
            return TupleFactory.getInstance().newTuple(build.exec(input));
        }
    }

    /** Merges partial results into one. */
    public static class Intermediate extends EvalFunc<Tuple> {
        private final BuildBloom build;

        public Intermediate(String hash, String keys, String rate) {
            build = new BuildBloom(hash, keys, rate);
        }

        public Intermediate(String hash, String fixed, String bits, String hashes) {
            build = new BuildBloom(hash, fixed, bits, hashes);
        }

        @Override
        public Tuple exec(Tuple input) throws IOException {
            return TupleFactory.getInstance().newTuple(build.union(input));
        }
    }

    /** Gives the filter of several partial results. */
    public static class Final extends EvalFunc<DataByteArray> {
        private final BuildBloom build;

        public Final(String hash, String keys, String rate) {
            build = new BuildBloom(hash, keys, rate);
        }

        public Final(String hash, String fixed, String bits, String hashes) {
            build = new BuildBloom(hash, fixed, bits, hashes);
        }

        @Override
        public DataByteArray exec(Tuple input) throws IOException {
            return build.union(input);
        }
    }
}
