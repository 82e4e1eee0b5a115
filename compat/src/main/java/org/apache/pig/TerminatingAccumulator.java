package org.apache.pig;

/** An accumulator that may not need all of its bag. */
public interface TerminatingAccumulator<T> extends Accumulator<T> {
    boolean isFinished();
}
