package org.apache.pig.classification;

import java.lang.annotation.Documented;

/** Marks how likely a class is to change. */
public class InterfaceStability {
    @Documented
    public @interface Stable {}

    @Documented
    public @interface Evolving {}

    @Documented
    public @interface Unstable {}
}
