package org.apache.pig.impl.util;

import com.google.common.base.Throwables;
import org.apache.pig.PigException;
import org.jspecify.annotations.Nullable;

/** Finds the exception that a program should show. */
public class LogUtils {
    /** The first in the chain that is marked to be shown, or else the innermost that has an error code. */
    public static @Nullable PigException getPigException(Throwable thrown) {
        PigException found = null;
        for (Throwable cause : Throwables.getCausalChain(thrown)) {
            if (cause instanceof PigException failure && failure.getErrorCode() != 0) {
                if (failure.getMarkedAsShowToUser()) {
                    return failure;
                }
                found = failure;
            }
        }
        return found;
    }
}
