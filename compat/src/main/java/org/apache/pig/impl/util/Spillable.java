package org.apache.pig.impl.util;

/** Something that can move its contents to disk. */
public interface Spillable {
    /** Returns how many rows were moved. */
    long spill();

    long getMemorySize();
}
