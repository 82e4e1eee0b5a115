package trotter.engine.task;

/**
 * Marks an object that cannot be sent to another JVM. A stage may refer to it, and a remote task then gets its own
 * JVM's object of that class.
 */
public interface JvmLocal {}
