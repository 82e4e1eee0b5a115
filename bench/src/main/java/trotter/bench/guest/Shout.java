package trotter.bench.guest;

import java.io.IOException;
import java.util.Locale;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;

/** A user's function, for the workload that calls one. */
public final class Shout extends EvalFunc<String> {
    @Override
    public @Nullable String exec(Tuple input) throws IOException {
        return input.get(0) instanceof String text ? text.toUpperCase(Locale.ROOT) : null;
    }
}
