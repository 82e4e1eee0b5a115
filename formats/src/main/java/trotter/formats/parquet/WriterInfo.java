package trotter.formats.parquet;

import java.util.Map;
import trotter.formats.typed.SparkCalendar;

/**
 * The program that wrote a file, where that decides what a value means.
 *
 * @param name its own, with its version; empty if the file gives none
 * @param pig whether the file has Pig's layout
 * @param julianDates whether it counts the days of early dates in the Julian calendar
 */
record WriterInfo(String name, boolean pig, boolean julianDates, SparkCalendar calendar) {
    /** @param root the name of the schema */
    static WriterInfo of(String name, String root, Map<String, String> metadata) {
        SparkCalendar calendar = SparkCalendar.of(metadata::get);
        return new WriterInfo(
                name,
                root.equals("pig_schema"),
                // Hive writes this key.
                calendar.legacy() || "false".equals(metadata.get("writer.date.proleptic")),
                calendar);
    }

    /**
     * Whether the extreme timestamps stand for infinity. Pig has none. In nanoseconds they are real days in 1677 and 2262,
     * which pandas uses as its earliest and latest.
     */
    boolean hasInfinity(boolean nanoseconds) {
        return nanoseconds ? name.startsWith("DuckDB") : !pig;
    }

    /** Before Arrow 4, which changed this name, the C++ writer ordered the bytes of decimals wrongly. */
    boolean misordersDecimals() {
        return name.startsWith("parquet-cpp version");
    }
}
