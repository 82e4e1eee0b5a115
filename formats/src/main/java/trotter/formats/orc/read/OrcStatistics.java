package trotter.formats.orc.read;

import java.math.BigDecimal;
import java.util.function.IntFunction;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.StatisticsFilter;
import trotter.formats.typed.Times;
import trotter.language.value.Timestamp;

/** What the statistics of a stripe or row group say of a column, as far as they can be trusted. Any part may be missing. */
final class OrcStatistics {
    /** The version of Java's writer that ordered text wrongly. */
    private static final int FIRST_WRITER = 0;

    /** The version that got the bounds of short decimals wrong. */
    private static final int WRONG_DECIMALS_WRITER = 6;

    private record Bounds(Object least, Object greatest) {}

    private OrcStatistics() {}

    /** Whether any of so many rows may pass a scan's predicates, going by the statistics of each column. */
    static boolean mayMatch(FileScan scan, FileTail tail, IntFunction<ProtoMessage> byId, long rows) {
        return scan.predicates().mayMatch(column -> {
            OrcType field = tail.root().children().get(column);
            return range(field, byId.apply(field.id()), rows, tail.javaWriterVersion());
        });
    }

    static StatisticsFilter.Range range(OrcType type, ProtoMessage statistics, long rows, long javaWriterVersion) {
        long values = statistics.number(1);
        // A writer that keeps no statistics may count no values.
        if (values == 0 || javaWriterVersion == FIRST_WRITER) {
            return StatisticsFilter.Range.UNKNOWN;
        }
        Bounds bounds = bounds(type, statistics, javaWriterVersion);
        // An infinite date is read as null.
        boolean mayBeInfinite = bounds == null && type.category() == OrcType.Category.DATE;
        return new StatisticsFilter.Range(
                bounds == null ? null : bounds.least(),
                bounds == null ? null : bounds.greatest(),
                statistics.number(10) != 0 || values != rows || mayBeInfinite,
                true);
    }

    private static @Nullable Bounds bounds(OrcType type, ProtoMessage statistics, long javaWriterVersion) {
        return switch (type.category()) {
            case BYTE, SHORT, INT, LONG -> {
                ProtoMessage whole = statistics.message(2);
                yield whole.hasNumber(1) && whole.hasNumber(2) ? new Bounds(whole.signed(1), whole.signed(2)) : null;
            }
            case FLOAT, DOUBLE -> {
                ProtoMessage real = statistics.message(3);
                // The bounds leave out NaN, but the sum shows it.
                yield Double.isNaN(real.floating(1)) || Double.isNaN(real.floating(2)) || Double.isNaN(real.floating(3))
                        ? null
                        : new Bounds(real.floating(1), real.floating(2));
            }
            case STRING, VARCHAR -> {
                ProtoMessage text = statistics.message(4);
                // Bytes that are not UTF-8, as in a bound that was cut, have been replaced and are out of order.
                yield text.hasText(1) && text.hasText(2) && (text.text(1) + text.text(2)).indexOf('\uFFFD') < 0
                        ? new Bounds(text.text(1), text.text(2))
                        : null;
            }
            case DECIMAL -> {
                ProtoMessage decimal = statistics.message(6);
                yield decimal.hasText(1) && decimal.hasText(2) && javaWriterVersion != WRONG_DECIMALS_WRITER
                        ? new Bounds(new BigDecimal(decimal.text(1)), new BigDecimal(decimal.text(2)))
                        : null;
            }
            case DATE -> {
                ProtoMessage dates = statistics.message(7);
                yield dates.hasNumber(1) && dates.hasNumber(2)
                        ? around(dates.signed(1) * Times.DAY_MILLIS, dates.signed(2) * Times.DAY_MILLIS)
                        : null;
            }
            case TIMESTAMP, TIMESTAMP_INSTANT -> {
                ProtoMessage times = statistics.message(9);
                yield times.hasNumber(3) && times.hasNumber(4) ? around(times.signed(3), times.signed(4)) : null;
            }
            default -> null;
        };
    }

    /**
     * Writers differ on the zone of these bounds, and no two zones are two days apart. Null if the calendar matters, or a
     * date is infinite.
     */
    private static @Nullable Bounds around(long least, long greatest) {
        return least < Times.FIRST_GREGORIAN_DAY * Times.DAY_MILLIS || greatest >= Integer.MAX_VALUE * Times.DAY_MILLIS
                ? null
                : new Bounds(
                        Timestamp.ofMillis(least - 2 * Times.DAY_MILLIS, DateTimeZone.UTC),
                        Timestamp.ofMillis(greatest + 2 * Times.DAY_MILLIS, DateTimeZone.UTC));
    }
}
