package trotter.formats.orc;

import java.sql.Timestamp;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.DecimalColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TimestampColumnStatistics;
import org.apache.orc.TypeDescription;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.Hints;
import trotter.formats.typed.Times;

/** What the statistics of a stripe or row group say of a column, as far as they can be trusted. */
final class OrcStatistics {
    private OrcStatistics() {}

    static Hints.Range range(TypeDescription type, ColumnStatistics statistics, OrcFile.WriterVersion version) {
        boolean hasValues = statistics.getNumberOfValues() > 0;
        Object[] bounds = hasValues ? bounds(type, statistics, version) : null;
        return new Hints.Range(
                bounds == null ? null : bounds[0],
                bounds == null ? null : bounds[1],
                statistics.hasNull() || !hasValues,
                hasValues || !statistics.hasNull());
    }

    private static Object @Nullable [] bounds(
            TypeDescription type, ColumnStatistics statistics, OrcFile.WriterVersion version) {
        if (statistics instanceof IntegerColumnStatistics whole) {
            return new Object[] {whole.getMinimum(), whole.getMaximum()};
        }
        // The bounds leave out NaN, but the sum shows it.
        if (statistics instanceof DoubleColumnStatistics floating && !Double.isNaN(floating.getSum())) {
            return new Object[] {floating.getMinimum(), floating.getMaximum()};
        }
        if (statistics instanceof StringColumnStatistics text && type.getCategory() != TypeDescription.Category.CHAR) {
            return new Object[] {text.getMinimum(), text.getMaximum()};
        }
        // One writer got the bounds of short decimals wrong.
        if (statistics instanceof DecimalColumnStatistics decimal
                && decimal.getMinimum() != null
                && decimal.getMaximum() != null
                && version != OrcFile.WriterVersion.ORC_135) {
            return new Object[] {
                decimal.getMinimum().bigDecimalValue(), decimal.getMaximum().bigDecimalValue()
            };
        }
        if (statistics instanceof DateColumnStatistics dates) {
            return around(
                    dates.getMinimumDayOfEpoch() * Times.DAY_MILLIS, dates.getMaximumDayOfEpoch() * Times.DAY_MILLIS);
        }
        if (statistics instanceof TimestampColumnStatistics times && times.getMinimumUTC() != null) {
            return around(millis(times.getMinimumUTC()), millis(times.getMaximumUTC()));
        }
        return null;
    }

    @SuppressWarnings("JavaUtilDate") // The library's choice.
    private static long millis(Timestamp time) {
        return time.getTime();
    }

    /** Writers differ on the zone of these bounds, and no two zones are two days apart. */
    private static Object[] around(long least, long greatest) {
        return new Object[] {
            new DateTime(least - 2 * Times.DAY_MILLIS, DateTimeZone.UTC),
            new DateTime(greatest + 2 * Times.DAY_MILLIS, DateTimeZone.UTC)
        };
    }
}
