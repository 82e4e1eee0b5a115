package org.apache.pig.backend;

import org.apache.pig.PigException;
import org.jspecify.annotations.Nullable;

/** A failure while a job runs. */
public class BackendException extends PigException {
    private static final long serialVersionUID = 1;

    public BackendException() {
        super();
    }

    public BackendException(@Nullable String message) {
        super(message);
    }

    public BackendException(@Nullable Throwable cause) {
        super(cause);
    }

    public BackendException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public BackendException(@Nullable String message, int code) {
        super(message, code);
    }

    public BackendException(@Nullable String message, int code, @Nullable Throwable cause) {
        super(message, code, cause);
    }

    public BackendException(@Nullable String message, int code, byte source) {
        super(message, code, source);
    }

    public BackendException(@Nullable String message, int code, byte source, @Nullable Throwable cause) {
        super(message, code, source, cause);
    }

    public BackendException(@Nullable String message, int code, boolean retriable) {
        super(message, code, retriable);
    }

    public BackendException(@Nullable String message, int code, byte source, boolean retriable) {
        super(message, code, source, retriable);
    }

    public BackendException(
            @Nullable String message, int code, byte source, boolean retriable, @Nullable String details) {
        super(message, code, source, retriable, details);
    }

    public BackendException(
            @Nullable String message,
            int code,
            byte source,
            boolean retriable,
            @Nullable String details,
            @Nullable Throwable cause) {
        super(message, code, source, retriable, details, cause);
    }
}
