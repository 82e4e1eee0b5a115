package org.apache.pig;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.impl.util.UDFContext;

/**
 * Lets rows fail until there are {@code pig.error-handling.min.error.records} of them, and their share is above {@code
 * pig.error-handling.error.threshold}. Without a threshold, no row may fail.
 */
public class CounterBasedErrorHandler implements ErrorHandler {
    public static final String ERROR_HANDLER_COUNTER_GROUP = "error_Handler";
    public static final String ERROR_COUNT = "bad_record_count";
    public static final String RECORD_COUNT = "record__count";

    private final Map<String, Long> rows = new HashMap<>();
    private final Map<String, Long> failures = new HashMap<>();

    @Override
    public void onSuccess(String signature) {
        rows.merge(signature, 1L, Long::sum);
    }

    @Override
    public void onError(String signature, Exception failure) {
        long seen = rows.merge(signature, 1L, Long::sum);
        long failed = failures.merge(signature, 1L, Long::sum);
        Configuration settings =
                Objects.requireNonNull(UDFContext.getUDFContext().getJobConf());
        float threshold = settings.getFloat("pig.error-handling.error.threshold", 0);
        if (threshold <= 0
                || (failed >= settings.getLong("pig.error-handling.min.error.records", 0)
                        && (float) failed / seen > threshold)) {
            throw new IllegalStateException(
                    failed + " of " + seen
                            + " rows failed, which is more than pig.error-handling.error.threshold allows",
                    failure);
        }
    }

    public long getRecordCount(String signature) {
        return rows.getOrDefault(signature, 0L);
    }
}
