package trotter.formats.typed;

import java.time.ZoneId;
import java.util.TimeZone;
import java.util.function.Function;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.language.value.Timestamp;

/**
 * Whether a Parquet or Avro file has the dates of Spark 2, which later versions write on request. Those are Julian before
 * 1582, and have their zone's present standard offset before 1900.
 *
 * @param legacy true of dates, and of timestamps that are moments
 * @param legacyInt96 true of Parquet's INT96 timestamps
 * @param writerZone null if the file does not name it
 */
public record SparkCalendar(
        boolean legacy, boolean legacyInt96, @Nullable String writerZone) {
    /** The start of 1900, from which the old and the new counts agree. */
    public static final long AGREED_MILLIS = -2_208_988_800_000L;

    /** @param metadata gives the value of a key in the file's metadata, or null if the key is absent */
    public static SparkCalendar of(Function<String, @Nullable String> metadata) {
        String version = metadata.apply("org.apache.spark.version");
        // Early versions of Spark wrote no version key, only their schema.
        boolean second = version == null
                ? metadata.apply("org.apache.spark.sql.parquet.row.metadata") != null
                : version.startsWith("1.") || version.startsWith("2.");
        return new SparkCalendar(
                second || metadata.apply("org.apache.spark.legacyDateTime") != null,
                second
                        || (version != null && version.startsWith("3.0."))
                        || metadata.apply("org.apache.spark.legacyINT96") != null,
                metadata.apply("org.apache.spark.timeZone"));
    }

    /** The moment that a legacy timestamp means. The reader's zone stands in for a writer's that is not named. */
    public Timestamp rebased(long millis, DateTimeZone zone) {
        if (millis >= AGREED_MILLIS) {
            return Timestamp.ofMillis(millis, zone);
        }
        TimeZone old =
                writerZone == null ? zone.toTimeZone() : TimeZone.getTimeZone(ZoneId.of(writerZone, ZoneId.SHORT_IDS));
        Timestamp meant = Times.onClock(
                Times.fromJulian(millis + old.getOffset(millis)),
                writerZone == null ? zone : DateTimeZone.forTimeZone(old));
        return Timestamp.ofMillis(meant.millis(), zone);
    }
}
