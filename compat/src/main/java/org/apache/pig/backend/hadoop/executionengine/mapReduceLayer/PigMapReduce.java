package org.apache.pig.backend.hadoop.executionengine.mapReduceLayer;

/** The name by which functions know {@link PigGenericMapReduce}. */
public class PigMapReduce extends PigGenericMapReduce {}
