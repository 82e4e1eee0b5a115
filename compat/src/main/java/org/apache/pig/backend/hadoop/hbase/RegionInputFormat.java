package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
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
        List<HRegionLocation> regions;
        try (Connection connection = table.connectAndCheck()) {
            regions = new ArrayList<>(connection.getRegionLocator(table.name()).getAllRegionLocations());
        }
        regions.sort((left, right) -> Arrays.compareUnsigned(startOf(left), startOf(right)));
        List<InputSplit> splits = new ArrayList<>();
        byte[] from = new byte[0];
        for (int next = 1; keys != null && next <= Math.max(1, regions.size()); next++) {
            boolean last = next >= regions.size();
            byte[] to = last ? new byte[0] : startOf(regions.get(next));
            // A region's replicas start at the same key.
            RegionSplit split =
                    last || !Arrays.equals(from, to) ? keys.within(from, to, hostOf(regions, next - 1)) : null;
            if (split != null) {
                splits.add(split);
            }
            from = to;
        }
        return splits;
    }

    private static byte[] startOf(HRegionLocation region) {
        return region.getRegion().getStartKey();
    }

    private static String[] hostOf(List<HRegionLocation> regions, int index) {
        return index < regions.size() && regions.get(index).getServerName() != null
                ? new String[] {regions.get(index).getHostname()}
                : new String[0];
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
