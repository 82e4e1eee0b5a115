package trotter.compat.storage;

import org.apache.commons.logging.LogFactory;
import trotter.compat.code.UserCodeContext;

/** The warnings of loaders, storers and casters. */
public final class UserWarnings {
    private UserWarnings() {}

    /** Counts it with the job's warnings, or logs it if no task is running. */
    public static void warn(Object from, String message, Enum<?> kind) {
        UserCodeContext context = UserCodeContext.current();
        if (context != null && context.isTask()) {
            context.warn(from, message, kind);
        } else {
            LogFactory.getLog(from.getClass()).warn(message);
        }
    }
}
