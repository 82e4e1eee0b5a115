package org.apache.pig;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The size of some data. Null stands for what is not known. */
public class ResourceStatistics implements Cloneable {
    private static final int MEGABYTE_BITS = 20;

    private @Nullable Long bytes;
    private @Nullable Long records;
    private @Nullable Long recordBytes;
    private ResourceFieldStatistics[] fields = {};

    public @Nullable Long getmBytes() {
        return bytes == null ? null : bytes >> MEGABYTE_BITS;
    }

    public ResourceStatistics setmBytes(@Nullable Long megabytes) {
        bytes = megabytes == null ? null : megabytes << MEGABYTE_BITS;
        return this;
    }

    public @Nullable Long getSizeInBytes() {
        return bytes;
    }

    public void setSizeInBytes(@Nullable Long bytes) {
        this.bytes = bytes;
    }

    public @Nullable Long getNumRecords() {
        return records;
    }

    public ResourceStatistics setNumRecords(@Nullable Long records) {
        this.records = records;
        return this;
    }

    public @Nullable Long getAvgRecordSize() {
        return recordBytes == null && bytes != null && records != null && records > 0
                ? Long.valueOf(bytes / records)
                : recordBytes;
    }

    public void setAvgRecordSize(@Nullable Long recordBytes) {
        this.recordBytes = recordBytes;
    }

    public ResourceFieldStatistics[] getFields() {
        return fields;
    }

    public ResourceStatistics setFields(ResourceFieldStatistics[] fields) {
        this.fields = fields.clone();
        return this;
    }

    private @Nullable Object[] state() {
        return new Object[] {bytes, records, getAvgRecordSize(), fields};
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResourceStatistics statistics && Arrays.deepEquals(state(), statistics.state());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(state());
    }

    @Override
    public String toString() {
        return records + " rows in " + bytes + " bytes, with fields " + Arrays.toString(fields);
    }

    @Override
    public Object clone() throws CloneNotSupportedException {
        return super.clone();
    }

    /** The spread of one field's values. */
    public static class ResourceFieldStatistics implements Serializable {
        private static final long serialVersionUID = 1;
        private int version;
        private @Nullable Long distinct;
        private Object[] common = {};
        private float[] frequencies = {};
        private Object[] histogram = {};

        public int getVersion() {
            return version;
        }

        public ResourceFieldStatistics setVersion(int version) {
            this.version = version;
            return this;
        }

        public @Nullable Long getNumDistinctValues() {
            return distinct;
        }

        public ResourceFieldStatistics setNumDistinctValues(@Nullable Long distinct) {
            this.distinct = distinct;
            return this;
        }

        public Object[] getMostCommonValues() {
            return common;
        }

        public ResourceFieldStatistics setMostCommonValues(Object[] common) {
            this.common = common.clone();
            return this;
        }

        public float[] getMostCommonValuesFreq() {
            return frequencies;
        }

        public ResourceFieldStatistics setMostCommonValuesFreq(float[] frequencies) {
            this.frequencies = frequencies.clone();
            return this;
        }

        public Object[] getValueHistogram() {
            return histogram;
        }

        public ResourceFieldStatistics setValueHistogram(Object[] histogram) {
            this.histogram = histogram.clone();
            return this;
        }

        private @Nullable Object[] state() {
            return new Object[] {version, distinct, common, frequencies, histogram};
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof ResourceFieldStatistics field && Arrays.deepEquals(state(), field.state());
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(state());
        }

        @Override
        public String toString() {
            return Arrays.deepToString(state());
        }
    }
}
