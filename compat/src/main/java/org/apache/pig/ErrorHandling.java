package org.apache.pig;

/** A loader or storer that decides for itself which rows may fail, if {@code pig.error-handling.enabled} is set. */
public interface ErrorHandling {
    ErrorHandler getErrorHandler();
}
