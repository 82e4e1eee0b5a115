package org.apache.pig.backend.datastorage;

/** A folder, which gives what is directly in it. */
public interface ContainerDescriptor extends ElementDescriptor, Iterable<ElementDescriptor> {}
