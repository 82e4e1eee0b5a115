package org.apache.pig.impl.logicalLayer.schema;

import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;

/** Two schemas have no common form. */
public class SchemaMergeException extends FrontendException {
    private static final long serialVersionUID = 1;

    public SchemaMergeException() {
        super();
    }

    public SchemaMergeException(@Nullable String message) {
        super(message);
    }

    public SchemaMergeException(@Nullable Throwable cause) {
        super(cause);
    }

    public SchemaMergeException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public SchemaMergeException(@Nullable String message, int code) {
        super(message, code);
    }

    public SchemaMergeException(@Nullable String message, int code, @Nullable Throwable cause) {
        super(message, code, cause);
    }

    public SchemaMergeException(@Nullable String message, int code, byte source) {
        super(message, code, source);
    }

    public SchemaMergeException(@Nullable String message, int code, byte source, @Nullable Throwable cause) {
        super(message, code, source, cause);
    }

    public SchemaMergeException(@Nullable String message, int code, boolean retriable) {
        super(message, code, retriable);
    }

    public SchemaMergeException(@Nullable String message, int code, byte source, boolean retriable) {
        super(message, code, source, retriable);
    }

    public SchemaMergeException(
            @Nullable String message, int code, byte source, boolean retriable, @Nullable String details) {
        super(message, code, source, retriable, details);
    }

    public SchemaMergeException(
            @Nullable String message,
            int code,
            byte source,
            boolean retriable,
            @Nullable String details,
            @Nullable Throwable cause) {
        super(message, code, source, retriable, details, cause);
    }
}
