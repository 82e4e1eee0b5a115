package org.apache.pig;

/** Converts both ways. */
public interface LoadStoreCaster extends LoadCaster, StoreCaster {}
