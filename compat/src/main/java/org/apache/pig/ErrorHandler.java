package org.apache.pig;

/** Hears how each row fared. */
public interface ErrorHandler {
    void onSuccess(String signature);

    /** Throws to fail the LOAD or STORE. */
    void onError(String signature, Exception failure);
}
