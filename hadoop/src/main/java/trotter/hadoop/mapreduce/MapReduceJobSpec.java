package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.JobSpec;
import trotter.engine.remote.TaskSpec;
import trotter.formats.file.Place;

/**
 * What the client sends to every task of one MapReduce job.
 *
 * @param folder where tasks write their block files
 * @param manifests where tasks write their {@link AttemptManifest}s
 * @param reducers the task that each reducer runs, grouped by stage
 * @param firstReducers the index of each stage's first reducer, by stage id
 * @param broadcasts the file of each broadcast in the distributed cache, by exchange id
 */
record MapReduceJobSpec(
        JobSpec jobSpec,
        int tasksPerJvm,
        boolean shipsFiles,
        Place folder,
        Place manifests,
        Set<Integer> failedSinks,
        List<TaskSpec> reducers,
        Map<Integer, Integer> firstReducers,
        Map<Integer, BlockFile> broadcasts)
        implements Serializable {
    /**
     * The configuration key of the local folder with the job's files. It is unset on YARN, where Hadoop links them into
     * the working folder.
     */
    static final String FILES_KEY = "trotter.files";
    /** The configuration key of the name of the file that holds this spec. */
    static final String SPEC_KEY = "trotter.job.spec";

    static final String FILES_ZIP = "files.zip";

    static MapReduceJobSpec read(Configuration configuration) throws IOException {
        return JobSerializer.deserialize(
                Files.readAllBytes(localFile(configuration, configuration.get(SPEC_KEY))), MapReduceJobSpec.class);
    }

    static Path localFile(Configuration configuration, String name) {
        return Path.of(configuration.get(FILES_KEY, ""), name).toAbsolutePath();
    }

    /** The index of the reducer that reads a partition, or -1 if no reducer of this MapReduce job does. */
    int reducer(Exchange exchange, int partition) {
        Integer first = exchange.broadcast()
                ? null
                : firstReducers.get(jobSpec.assignment().stage(exchange));
        return first == null ? -1 : first + jobSpec.assignment().task(exchange, partition);
    }
}
