package org.apache.pig.impl.logicalLayer;

import org.apache.pig.PigException;
import org.jspecify.annotations.Nullable;

/** A failure while a script is planned. */
public class FrontendException extends PigException {
    private static final long serialVersionUID = 1;

    public FrontendException() {
        super();
    }

    public FrontendException(@Nullable String message) {
        super(message);
    }

    public FrontendException(@Nullable Throwable cause) {
        super(cause);
    }

    public FrontendException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public FrontendException(@Nullable String message, int code) {
        super(message, code);
    }

    public FrontendException(@Nullable String message, int code, @Nullable Throwable cause) {
        super(message, code, cause);
    }

    public FrontendException(@Nullable String message, int code, byte source) {
        super(message, code, source);
    }

    public FrontendException(@Nullable String message, int code, byte source, @Nullable Throwable cause) {
        super(message, code, source, cause);
    }

    public FrontendException(@Nullable String message, int code, boolean retriable) {
        super(message, code, retriable);
    }

    public FrontendException(@Nullable String message, int code, byte source, boolean retriable) {
        super(message, code, source, retriable);
    }

    public FrontendException(
            @Nullable String message, int code, byte source, boolean retriable, @Nullable String details) {
        super(message, code, source, retriable, details);
    }

    public FrontendException(
            @Nullable String message,
            int code,
            byte source,
            boolean retriable,
            @Nullable String details,
            @Nullable Throwable cause) {
        super(message, code, source, retriable, details, cause);
    }
}
