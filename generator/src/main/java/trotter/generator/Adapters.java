package trotter.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks for the classes of {@code org.apache.pig.builtin} through which Java code calls or extends built-in functions.
 * Users' jars link against each class by name and by the exact type of its result, so each needs source of its own.
 */
@Target(ElementType.PACKAGE)
@Retention(RetentionPolicy.SOURCE)
public @interface Adapters {
    /**
     * Lines such as {@code "String: UPPER LOWER"}. A name may be followed by the number of arguments of each
     * constructor, as in {@code RANDOM/01}.
     */
    String[] functions();

    /** The names of those that extend {@code FilterFunc}. */
    String filters();

    /** Lines such as {@code "Long: IntSum/LongSum"}, where the second function merges partial results of the first. */
    String[] aggregates();
}
