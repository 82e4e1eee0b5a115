package trotter.engine.task;

/** Something that belongs to its JVM. A stage may refer to it, and a task elsewhere then gets its own of that class. */
public interface JvmLocal {}
