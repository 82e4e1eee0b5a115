package org.apache.pig;

/** A function that a FILTER can use as its condition. */
public abstract class FilterFunc extends EvalFunc<Boolean> {}
