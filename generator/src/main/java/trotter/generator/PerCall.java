package trotter.generator;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class that keeps a {@link Builtin}'s state between rows, such as a compiled pattern. Each call in the script
 * gets its own in each task. Its constructor takes the {@code CallSite}, or nothing.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.CLASS)
public @interface PerCall {}
