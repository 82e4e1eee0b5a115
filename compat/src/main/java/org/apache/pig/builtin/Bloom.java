package org.apache.pig.builtin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.FilterFunc;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import trotter.compat.adapter.BuiltinCall;

/** Whether a key may be in a filter from BuildBloom, which is stored, set, or the first argument. */
public class Bloom extends FilterFunc {
    private BuiltinCall call;
    private @Nullable DataByteArray filter;

    public Bloom() {
        call = new BuiltinCall("Bloom");
    }

    public Bloom(String location) {
        call = new BuiltinCall("Bloom", location);
    }

    public void setFilter(DataByteArray filter) throws IOException {
        this.filter = filter;
        call = new BuiltinCall("Bloom");
    }

    @Override
    public @Nullable Boolean exec(Tuple input) throws IOException {
        List<@Nullable Object> arguments = new ArrayList<>(input.getAll());
        if (filter != null) {
            arguments.add(0, filter);
        }
        return (Boolean) call.apply(TupleFactory.getInstance().newTupleNoCopy(arguments));
    }
}
