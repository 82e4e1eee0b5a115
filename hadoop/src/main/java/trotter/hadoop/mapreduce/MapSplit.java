package trotter.hadoop.mapreduce;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.TaskSpec;

/** The input of one map task: either a task to run, or block files to forward into the shuffle. */
public final class MapSplit extends InputSplit implements Writable {
    /** @param task null if the files are only forwarded; otherwise they hold the task's input partitions */
    record Content(@Nullable TaskSpec task, List<BlockFile> files) implements Serializable {}

    private Content content;
    private float progress;

    /** Hadoop creates splits by reflection. */
    public MapSplit() {
        this(new Content(null, List.of()));
    }

    MapSplit(Content content) {
        this.content = content;
    }

    Content content() {
        return content;
    }

    /** How much of the split is done, from 0 to 1. */
    float progress() {
        return progress;
    }

    void setProgress(float progress) {
        this.progress = progress;
    }

    @Override
    public long getLength() {
        return (content.task() == null ? 0 : content.task().bytes())
                + content.files().stream().mapToLong(BlockFile::bytes).sum();
    }

    @Override
    public String[] getLocations() {
        return content.task() == null ? new String[0] : content.task().hosts().toArray(String[]::new);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        new BytesWritable(JobSerializer.serialize(content)).write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        BytesWritable bytes = new BytesWritable();
        bytes.readFields(in);
        content = JobSerializer.deserialize(bytes.copyBytes(), Content.class);
    }
}
