package trotter.compat.storage;

import org.apache.pig.Expression;
import org.apache.pig.Expression.BinaryExpression;
import org.apache.pig.LoadFunc;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.compat.code.HCatalog;

/**
 * The partition filters that HCatLoader may be given. It writes them as text for Hive's metastore, whose language is
 * smaller than the API's.
 */
final class MetastoreFilters {
    private MetastoreFilters() {}

    static boolean areFor(LoadFunc loader) {
        for (Class<?> type = loader.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(HCatalog.LOADER)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the metastore would take an operation to mean what it does in the script. */
    static boolean allow(BinaryExpression operation) {
        return switch (operation.getOpType()) {
            case OP_AND, OP_OR -> true;
            case OP_MATCH -> false;
            default ->
                operation.getRhs() instanceof Expression.Const right
                        ? isPlain(right.getValue()) || isDate(right.getValue())
                        : operation.getLhs() instanceof Expression.Const left && isPlain(left.getValue());
        };
    }

    /** Whether the metastore itself refused, as it does for a key of a type such as varchar or timestamp. */
    static boolean isRefusal(Throwable failure) {
        return failure.getClass().getSimpleName().equals("MetaException")
                || (failure.getCause() != null && isRefusal(failure.getCause()));
    }

    /** Text is put between quotes, and the language has no working escape. */
    private static boolean isPlain(@Nullable Object value) {
        return value instanceof Integer
                || value instanceof Long
                || (value instanceof String text && !text.contains("'") && !text.contains("\\"));
    }

    /** HCatLoader gives a date as its midnight in UTC, and drops the time and the zone from a filter's. */
    private static boolean isDate(@Nullable Object value) {
        return value instanceof DateTime time
                && time.getMillisOfDay() == 0
                && time.withZone(DateTimeZone.UTC).getMillisOfDay() == 0;
    }
}
