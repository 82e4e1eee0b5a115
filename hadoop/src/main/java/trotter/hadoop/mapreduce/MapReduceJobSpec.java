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
 * What every task of one MapReduce job is told.
 *
 * @param folder for the files of blocks that tasks leave
 * @param receipts the folder that the client watches
 * @param reducers the task that each reducer runs, stage after stage
 * @param firstReducers by the id of each of those stages
 * @param broadcasts by exchange id, each named as the tasks find it among the job's files
 */
record MapReduceJobSpec(
        JobSpec bundle,
        int tasksPerJvm,
        boolean hasParcel,
        Place folder,
        Place receipts,
        Set<Integer> failedSinks,
        List<TaskSpec> reducers,
        Map<Integer, Integer> firstReducers,
        Map<Integer, BlockFile> broadcasts)
        implements Serializable {
    /** Names the local folder with the job's files. On YARN that is the container's own, where Hadoop links them. */
    static final String FILES_KEY = "trotter.files";
    /** Names the file with the orders. */
    static final String ORDERS_KEY = "trotter.orders";

    static final String PARCEL = "parcel.zip";

    static MapReduceJobSpec read(Configuration configuration) throws IOException {
        return JobSerializer.unpack(
                Files.readAllBytes(localFile(configuration, configuration.get(ORDERS_KEY))), MapReduceJobSpec.class);
    }

    static Path localFile(Configuration configuration, String name) {
        return Path.of(configuration.get(FILES_KEY, ""), name).toAbsolutePath();
    }

    /** The reducer that takes a partition, or -1 if none of this job does. */
    int reducer(Exchange exchange, int partition) {
        Integer first =
                exchange.broadcast() ? null : firstReducers.get(bundle.routes().stage(exchange));
        return first == null ? -1 : first + bundle.routes().task(exchange, partition);
    }
}
