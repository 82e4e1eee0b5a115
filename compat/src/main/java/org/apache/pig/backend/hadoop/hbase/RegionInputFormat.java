package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.RegionMetrics;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.Size;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Scans a table, with a split for each region. Its keys and values are those of HBase's TableInputFormat. */
final class RegionInputFormat extends InputFormat<ImmutableBytesWritable, Result> {
    private final HBaseTable table;
    private final Scan scan;
    private final @Nullable RegionSplit keys;

    /** @param keys null if the bounds leave none */
    RegionInputFormat(HBaseTable table, Scan scan, @Nullable RegionSplit keys) {
        this.table = table;
        this.scan = scan;
        this.keys = keys;
    }

    /**
     * Each split ends where the next region starts, and the outer ones are open. So they cover every key exactly once,
     * even if regions were splitting or merging as they were listed.
     */
    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
        try (Connection connection = table.connectAndCheck()) {
            // A region's replicas start at the same key, and come after it.
            NavigableMap<byte[], HRegionLocation> regions = new TreeMap<>(Bytes.BYTES_COMPARATOR);
            for (HRegionLocation region :
                    connection.getRegionLocator(table.name()).getAllRegionLocations()) {
                regions.putIfAbsent(region.getRegion().getStartKey(), region);
            }
            NavigableSet<byte[]> starts = new TreeSet<>(regions.navigableKeySet());
            starts.add(HConstants.EMPTY_START_ROW);
            Map<ServerName, List<RegionMetrics>> metrics = new HashMap<>();
            List<InputSplit> splits = new ArrayList<>();
            for (byte[] start : starts) {
                byte[] stop = Objects.requireNonNullElse(starts.higher(start), HConstants.EMPTY_END_ROW);
                RegionSplit split = keys == null ? null : keys.within(start, stop);
                if (split == null) {
                    continue;
                }
                HRegionLocation region = regions.get(start);
                if (region != null && region.getServerName() != null) {
                    split.locate(
                            region.getHostname(),
                            size(
                                    region,
                                    metrics.computeIfAbsent(
                                            region.getServerName(), server -> metrics(connection, server))));
                }
                splits.add(split);
            }
            return splits;
        }
    }

    /** None if the server does not say. Sizes only decide the number of tasks and the way to join. */
    private List<RegionMetrics> metrics(Connection connection, ServerName server) {
        try (Admin admin = connection.getAdmin()) {
            return admin.getRegionMetrics(server, table.name());
        } catch (IOException unknown) {
            return List.of();
        }
    }

    /** HBase counts whole megabytes, so one is added for the rest. */
    private static long size(HRegionLocation region, List<RegionMetrics> metrics) {
        return metrics.stream()
                .filter(one ->
                        Arrays.equals(one.getRegionName(), region.getRegion().getRegionName()))
                .mapToLong(one -> (long) (one.getUncompressedStoreFileSize().get(Size.Unit.BYTE)
                                + one.getMemStoreSize().get(Size.Unit.BYTE))
                        + (1 << 20))
                .sum();
    }

    @Override
    public RecordReader<ImmutableBytesWritable, Result> createRecordReader(InputSplit split, TaskAttemptContext task) {
        return new RegionReader();
    }

    /** HBase's scanner resumes by itself after its region moves or splits, or its lease runs out. */
    private final class RegionReader extends RecordReader<ImmutableBytesWritable, Result> {
        private @Nullable Connection connection;
        private @Nullable ResultScanner rows;
        private @Nullable Result row;

        @Override
        public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
            RegionSplit range = (RegionSplit) split;
            connection = table.connect();
            rows = connection
                    .getTable(table.name())
                    .getScanner(new Scan(scan).withStartRow(range.start()).withStopRow(range.stop()));
        }

        @Override
        public boolean nextKeyValue() throws IOException {
            row = Objects.requireNonNull(rows).next();
            return row != null;
        }

        @Override
        public ImmutableBytesWritable getCurrentKey() {
            return new ImmutableBytesWritable(getCurrentValue().getRow());
        }

        @Override
        public Result getCurrentValue() {
            return Objects.requireNonNull(row);
        }

        @Override
        public float getProgress() {
            return 0;
        }

        @Override
        public void close() throws IOException {
            if (rows != null) {
                rows.close();
            }
            if (connection != null) {
                connection.close();
            }
        }
    }
}
