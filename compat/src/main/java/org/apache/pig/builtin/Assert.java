package org.apache.pig.builtin;

import java.io.IOException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** Fails unless its first argument is true. The second is the message. */
public class Assert extends EvalFunc<Boolean> {
    @Override
    public Boolean exec(Tuple input) throws IOException {
        if (!Boolean.TRUE.equals(input.get(0))) {
            throw new IOException(input.size() > 1 ? "assertion failed: " + input.get(1) : "assertion failed");
        }
        return true;
    }
}
