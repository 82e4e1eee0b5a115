package org.apache.pig.data;

/** The factory of tuples, by its older name. */
public class DefaultTupleFactory extends BinSedesTupleFactory {}
