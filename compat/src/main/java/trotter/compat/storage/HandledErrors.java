package trotter.compat.storage;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.ErrorHandler;
import org.apache.pig.ErrorHandling;
import org.apache.pig.LoadFunc;
import org.apache.pig.PigWarning;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.UserCodeContext;

/** Lets a loader's or storer's own {@link ErrorHandler} decide which of its rows may fail. */
final class HandledErrors {
    /** A loader that has failed this often since its last row is taken to be stuck, and not to be passing bad rows. */
    private static final int MOST_IN_A_ROW = 1_000_000;

    private HandledErrors() {}

    /** Null unless the loader or storer has one, and the settings turn it on. */
    static @Nullable ErrorHandler handlerOf(Object function, Configuration conf) {
        return function instanceof ErrorHandling handling && conf.getBoolean("pig.error-handling.enabled", false)
                ? handling.getErrorHandler()
                : null;
    }

    /** The loader's next row, after any whose failures the handler accepts. Apache Pig would drop the rest of the split. */
    static @Nullable Tuple next(LoadFunc loader, ErrorHandler handler, String signature) throws IOException {
        for (int failures = 1; ; failures++) {
            Tuple row;
            try {
                row = loader.getNext();
            } catch (IOException | RuntimeException failure) {
                if (failures == MOST_IN_A_ROW || Thread.currentThread().isInterrupted()) {
                    throw failure;
                }
                handler.onError(signature, failure);
                UserCodeContext.warnOrLog(loader, "a row was not loaded: " + failure, PigWarning.UDF_WARNING_1);
                continue;
            }
            if (row != null) {
                handler.onSuccess(signature);
            }
            return row;
        }
    }
}
