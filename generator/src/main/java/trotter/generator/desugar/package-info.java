/** Replaces the calls that the JVM would link at run time with ordinary code, at build time. */
@NullMarked
package trotter.generator.desugar;

import org.jspecify.annotations.NullMarked;
