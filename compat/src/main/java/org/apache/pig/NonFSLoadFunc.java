package org.apache.pig;

/** Marks a loader whose locations are not files. */
public interface NonFSLoadFunc {}
