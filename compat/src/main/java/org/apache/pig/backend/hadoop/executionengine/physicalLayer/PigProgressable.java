package org.apache.pig.backend.hadoop.executionengine.physicalLayer;

/** Tells a cluster that a slow task is alive. */
public interface PigProgressable {
    void progress();

    void progress(String status);
}
