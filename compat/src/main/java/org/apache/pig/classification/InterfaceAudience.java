package org.apache.pig.classification;

import java.lang.annotation.Documented;

/** Marks who a class is meant for. */
public class InterfaceAudience {
    private InterfaceAudience() {}

    @Documented
    public @interface Public {}

    @Documented
    public @interface LimitedPrivate {
        String[] value();
    }

    @Documented
    public @interface Private {}
}
