package org.apache.pig.tools.pigstats;

import trotter.embed.RunStats;

/** The names of the counters in a job's statistics. */
public class PigStatsUtil {
    public static final String MAP_INPUT_RECORDS = "MAP_INPUT_RECORDS";
    public static final String MAP_OUTPUT_RECORDS = "MAP_OUTPUT_RECORDS";
    public static final String REDUCE_INPUT_RECORDS = "REDUCE_INPUT_RECORDS";
    public static final String REDUCE_OUTPUT_RECORDS = "REDUCE_OUTPUT_RECORDS";
    public static final String HDFS_BYTES_WRITTEN = "HDFS_BYTES_WRITTEN";
    public static final String HDFS_BYTES_READ = "HDFS_BYTES_READ";
    public static final String FILE_BYTES_WRITTEN = "FILE_BYTES_WRITTEN";
    public static final String FILE_BYTES_READ = "FILE_BYTES_READ";
    public static final String MULTI_INPUTS_RECORD_COUNTER = "Input records from ";
    public static final String MULTI_INPUTS_COUNTER_GROUP = "MultiInputCounters";
    public static final String MULTI_STORE_RECORD_COUNTER = "Output records in ";
    public static final String MULTI_STORE_COUNTER_GROUP = "MultiStoreCounters";

    /** The statistics of a run that did nothing. */
    public static PigStats getEmptyPigStats() {
        return RunStats.empty();
    }

    /** @param index the input's position among those of its job */
    public static String getMultiInputsCounterName(String location, int index) {
        return MULTI_INPUTS_RECORD_COUNTER + "_" + index + "_" + getShortName(location);
    }

    /** The last part of a location. */
    public static String getShortName(String location) {
        return InputStats.lastPart(location);
    }
}
