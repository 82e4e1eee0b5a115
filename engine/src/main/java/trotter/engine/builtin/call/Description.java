package trotter.engine.builtin.call;

import java.util.List;

/**
 * What the reference says of a function.
 *
 * @param name its main name, which differs from the one asked for if that is a typed variant such as IntSum
 * @param topic the last part of its package's name
 */
public record Description(String name, String topic, String doc, List<Example> examples) {
    /** An expression and its value as DUMP prints it, after a DEFINE statement that may be empty. */
    public record Example(String define, String expression, String gives) {}
}
