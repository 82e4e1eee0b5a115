package org.apache.pig.builtin;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Declares a function's result, as in {@code @OutputSchema("words:{(word:chararray)}")}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface OutputSchema {
    String value();
}
