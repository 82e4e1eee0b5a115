package org.apache.pig.backend.hadoop.hbase;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/** A range of row keys that lay in one region when the job was planned. An empty key is an open end, as in HBase. */
final class RegionSplit extends InputSplit implements WritableComparable<RegionSplit> {
    private byte[] start;
    private byte[] stop;
    private long bytes;
    private String[] hosts = {};

    RegionSplit() {
        this(new byte[0], new byte[0]);
    }

    private RegionSplit(byte[] start, byte[] stop) {
        this.start = start;
        this.stop = stop;
    }

    /** The keys that meet all the bounds which are given, or null if none can. */
    static @Nullable RegionSplit between(
            byte @Nullable [] gt, byte @Nullable [] gte, byte @Nullable [] lt, byte @Nullable [] lte) {
        byte[] open = new byte[0];
        return new RegionSplit(gte == null ? open : gte, lt == null ? open : lt)
                .within(gt == null ? open : after(gt), lte == null ? open : after(lte));
    }

    /** The part of this range that is also in another, or null if there is none. */
    @Nullable
    RegionSplit within(byte[] from, byte[] to) {
        byte[] first = Arrays.compareUnsigned(start, from) < 0 ? from : start;
        byte[] end = stop.length == 0 || (to.length > 0 && Arrays.compareUnsigned(to, stop) < 0) ? to : stop;
        return end.length == 0 || Arrays.compareUnsigned(first, end) < 0 ? new RegionSplit(first, end) : null;
    }

    private static byte[] after(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }

    void locate(String host, long regionBytes) {
        hosts = new String[] {host};
        bytes = regionBytes;
    }

    byte[] start() {
        return start;
    }

    /** The first key beyond the range. */
    byte[] stop() {
        return stop;
    }

    /** That of the whole region, or zero if it is unknown. */
    @Override
    public long getLength() {
        return bytes;
    }

    @Override
    public String[] getLocations() {
        return hosts.clone();
    }

    @Override
    public int compareTo(RegionSplit other) {
        return Arrays.compareUnsigned(start, other.start);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        WritableUtils.writeCompressedByteArray(out, start);
        WritableUtils.writeCompressedByteArray(out, stop);
        out.writeLong(bytes);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        start = WritableUtils.readCompressedByteArray(in);
        stop = WritableUtils.readCompressedByteArray(in);
        bytes = in.readLong();
    }
}
