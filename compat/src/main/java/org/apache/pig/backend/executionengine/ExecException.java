package org.apache.pig.backend.executionengine;

import org.apache.pig.backend.BackendException;
import org.jspecify.annotations.Nullable;

/** A failure while rows are worked on. */
public class ExecException extends BackendException {
    private static final long serialVersionUID = 1;

    public ExecException() {
        super();
    }

    public ExecException(@Nullable String message) {
        super(message);
    }

    public ExecException(@Nullable Throwable cause) {
        super(cause);
    }

    public ExecException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public ExecException(@Nullable String message, int code) {
        super(message, code);
    }

    public ExecException(@Nullable String message, int code, @Nullable Throwable cause) {
        super(message, code, cause);
    }

    public ExecException(@Nullable String message, int code, byte source) {
        super(message, code, source);
    }

    public ExecException(@Nullable String message, int code, byte source, @Nullable Throwable cause) {
        super(message, code, source, cause);
    }

    public ExecException(@Nullable String message, int code, boolean retriable) {
        super(message, code, retriable);
    }

    public ExecException(@Nullable String message, int code, byte source, boolean retriable) {
        super(message, code, source, retriable);
    }

    public ExecException(@Nullable String message, int code, byte source, boolean retriable, @Nullable String details) {
        super(message, code, source, retriable, details);
    }

    public ExecException(
            @Nullable String message,
            int code,
            byte source,
            boolean retriable,
            @Nullable String details,
            @Nullable Throwable cause) {
        super(message, code, source, retriable, details, cause);
    }
}
