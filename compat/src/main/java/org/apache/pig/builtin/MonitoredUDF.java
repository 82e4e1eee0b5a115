package org.apache.pig.builtin;

import java.lang.annotation.Documented;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.TimeUnit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.util.MonitoredUDFExecutor.ErrorCallback;

/** Gives each call of a function a time limit. A call that fails or runs over gives the default of its type, or null. */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
public @interface MonitoredUDF {
    TimeUnit timeUnit() default TimeUnit.SECONDS;

    int duration() default 10;

    int[] intDefault() default {};

    long[] longDefault() default {};

    double[] doubleDefault() default {};

    float[] floatDefault() default {};

    String[] stringDefault() default {};

    /** A class whose static methods hide those of {@code ErrorCallback}. */
    Class<? extends ErrorCallback> errorCallback() default ErrorCallback.class;
}
