package org.apache.pig.backend.hadoop.executionengine.mapReduceLayer;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The splits that one instance of a loader reads in turn. */
public class PigSplit extends InputSplit implements Writable, Configurable {
    private InputSplit[] splits;
    private int index;
    private int current;
    private @Nullable Configuration conf;

    public PigSplit() {
        this(new InputSplit[0], 0, null, 0);
    }

    /** The middle arguments place a split in one of Apache Pig's plans, and mean nothing here. */
    public PigSplit(InputSplit[] splits, int inputIndex, @Nullable List<?> targets, int index) {
        this.splits = splits;
        this.index = index;
    }

    /** The split that is being read. */
    public InputSplit getWrappedSplit() {
        return splits[current];
    }

    public InputSplit getWrappedSplit(int position) {
        return splits[position];
    }

    public void setCurrentIdx(int position) {
        current = position;
    }

    public int getNumPaths() {
        return splits.length;
    }

    /** Its place among those of its LOAD. */
    public int getSplitIndex() {
        return index;
    }

    @Override
    public long getLength() throws IOException, InterruptedException {
        long length = 0;
        for (InputSplit split : splits) {
            length += split.getLength();
        }
        return length;
    }

    public long getLength(int position) throws IOException, InterruptedException {
        return splits[position].getLength();
    }

    @Override
    public String[] getLocations() throws IOException, InterruptedException {
        Set<String> hosts = new LinkedHashSet<>();
        for (InputSplit split : splits) {
            Collections.addAll(hosts, split.getLocations());
        }
        return hosts.toArray(new String[0]);
    }

    @Override
    public @Nullable Configuration getConf() {
        return conf;
    }

    @Override
    public void setConf(Configuration conf) {
        this.conf = conf;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeInt(index);
        out.writeInt(splits.length);
        for (InputSplit split : splits) {
            if (!(split instanceof Writable writable)) {
                throw new IOException(
                        split.getClass().getName() + " must implement Writable, so that it can be sent to a task");
            }
            out.writeUTF(split.getClass().getName());
            writable.write(out);
        }
    }

    /** Finds the splits' classes through the configuration's class loader. */
    @Override
    public void readFields(DataInput in) throws IOException {
        Configuration classes = conf == null ? new Configuration(false) : conf;
        index = in.readInt();
        splits = new InputSplit[in.readInt()];
        for (int i = 0; i < splits.length; i++) {
            try {
                splits[i] = (InputSplit) ReflectionUtils.newInstance(classes.getClassByName(in.readUTF()), classes);
            } catch (ClassNotFoundException missing) {
                throw new IOException(missing);
            }
            ((Writable) splits[i]).readFields(in);
        }
    }

    @Override
    public String toString() {
        return Arrays.toString(splits);
    }
}
