package org.apache.pig.backend.hadoop.executionengine.physicalLayer;

/** Takes a function's warnings. */
public interface PigLogger {
    void warn(Object from, String message, Enum<?> kind);
}
