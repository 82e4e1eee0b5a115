/** Rewrites compiled lambdas as ordinary classes, at build time. */
@NullMarked
package trotter.generator.lambda;

import org.jspecify.annotations.NullMarked;
