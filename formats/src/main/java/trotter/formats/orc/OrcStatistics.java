package trotter.formats.orc;

import java.math.BigDecimal;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.StatisticsFilter;
import trotter.formats.typed.Times;
import trotter.language.value.Timestamp;

/**
 * What the statistics of a stripe or row group say of a column, as far as they can be trusted. A writer may leave out any
 * part, for which the library's own classes would make up a value, so the stored messages are read.
 */
final class OrcStatistics {
    private record Bounds(Object least, Object greatest) {}

    private OrcStatistics() {}

    /** @param rows how many the stripe or row group has */
    static StatisticsFilter.Range range(
            TypeDescription type, OrcProto.ColumnStatistics statistics, long rows, OrcFile.WriterVersion version) {
        long values = statistics.getNumberOfValues();
        // A writer that keeps no statistics may count no values. The earliest writers ordered text wrongly.
        if (values == 0 || version == OrcFile.WriterVersion.ORIGINAL) {
            return StatisticsFilter.Range.UNKNOWN;
        }
        Bounds bounds = bounds(type, statistics, version);
        // An infinite date is read as null.
        boolean mayBeInfinite = bounds == null && type.getCategory() == TypeDescription.Category.DATE;
        return new StatisticsFilter.Range(
                bounds == null ? null : bounds.least(),
                bounds == null ? null : bounds.greatest(),
                statistics.getHasNull() || values != rows || mayBeInfinite,
                true);
    }

    private static @Nullable Bounds bounds(
            TypeDescription type, OrcProto.ColumnStatistics statistics, OrcFile.WriterVersion version) {
        return switch (type.getCategory()) {
            case BYTE, SHORT, INT, LONG -> {
                OrcProto.IntegerStatistics whole = statistics.getIntStatistics();
                yield whole.hasMinimum() && whole.hasMaximum()
                        ? new Bounds(whole.getMinimum(), whole.getMaximum())
                        : null;
            }
            case FLOAT, DOUBLE -> {
                OrcProto.DoubleStatistics floating = statistics.getDoubleStatistics();
                // The bounds leave out NaN, but the sum shows it.
                yield floating.hasMinimum()
                                && floating.hasMaximum()
                                && floating.hasSum()
                                && !Double.isNaN(floating.getSum())
                        ? new Bounds(floating.getMinimum(), floating.getMaximum())
                        : null;
            }
            case STRING, VARCHAR -> {
                OrcProto.StringStatistics text = statistics.getStringStatistics();
                // Bytes that are not UTF-8, as in a bound that was cut, have been replaced and are out of order.
                yield text.hasMinimum()
                                && text.hasMaximum()
                                && (text.getMinimum() + text.getMaximum()).indexOf('\uFFFD') < 0
                        ? new Bounds(text.getMinimum(), text.getMaximum())
                        : null;
            }
            case DECIMAL -> {
                OrcProto.DecimalStatistics decimal = statistics.getDecimalStatistics();
                // One writer got the bounds of short decimals wrong.
                yield decimal.hasMinimum() && decimal.hasMaximum() && version != OrcFile.WriterVersion.ORC_135
                        ? new Bounds(new BigDecimal(decimal.getMinimum()), new BigDecimal(decimal.getMaximum()))
                        : null;
            }
            case DATE -> {
                OrcProto.DateStatistics dates = statistics.getDateStatistics();
                yield dates.hasMinimum() && dates.hasMaximum()
                        ? around(dates.getMinimum() * Times.DAY_MILLIS, dates.getMaximum() * Times.DAY_MILLIS)
                        : null;
            }
            case TIMESTAMP, TIMESTAMP_INSTANT -> {
                OrcProto.TimestampStatistics times = statistics.getTimestampStatistics();
                yield times.hasMinimumUtc() && times.hasMaximumUtc()
                        ? around(times.getMinimumUtc(), times.getMaximumUtc())
                        : null;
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
