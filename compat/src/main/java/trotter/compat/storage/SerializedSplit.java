package trotter.compat.storage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import trotter.engine.io.Split;

/** A {@link PigSplit} as bytes, since each task has its own copy of the classes in it. */
record SerializedSplit(byte[] written, long bytes, List<String> hosts) implements Split {
    /** Hadoop's block size for local files, up to which Apache Pig combines them. */
    private static final long COMBINED_BYTES = 32 << 20;

    /** Keeps the splits' order, and combines neighbours that are small pieces of files. */
    static List<Split> pack(List<InputSplit> splits, Configuration conf) throws IOException, InterruptedException {
        boolean combines =
                conf.getBoolean("pig.splitCombination", true) && !conf.getBoolean("pig.noSplitCombination", false);
        long most = conf.getLong("pig.maxCombinedSplitSize", COMBINED_BYTES);
        List<Split> packed = new ArrayList<>();
        for (int from = 0, to; from < splits.size(); from = to) {
            long bytes = splits.get(from).getLength();
            for (to = from + 1;
                    combines
                            && to < splits.size()
                            && splits.get(to) instanceof FileSplit next
                            && bytes + next.getLength() <= most;
                    to++) {
                bytes += next.getLength();
            }
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            new PigSplit(splits.subList(from, to).toArray(new InputSplit[0]), 0, null, packed.size())
                    .write(new DataOutputStream(out));
            packed.add(new SerializedSplit(out.toByteArray(), Math.max(0, bytes), hosts(splits.get(from))));
        }
        return packed;
    }

    private static List<String> hosts(InputSplit split) throws IOException, InterruptedException {
        String[] hosts = split.getLocations();
        return hosts == null
                ? List.of()
                : Arrays.stream(hosts).filter(Objects::nonNull).toList();
    }

    PigSplit unpack(Configuration conf) throws IOException {
        PigSplit split = new PigSplit();
        split.setConf(conf);
        split.readFields(new DataInputStream(new ByteArrayInputStream(written)));
        return split;
    }
}
