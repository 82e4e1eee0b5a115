package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.RemoteJob;
import trotter.engine.remote.ShippedFiles;
import trotter.engine.remote.TaskSpec;
import trotter.engine.stage.Stage;
import trotter.engine.task.Resources;
import trotter.formats.file.Place;
import trotter.hadoop.site.Libraries;

/** Turns the rounds of one of our jobs into Hadoop's jobs. A file that several of them need is uploaded once. */
final class Submitter {
    /** The most that one map feeds from files into the shuffle, unless one file is larger. */
    private static final long PASSED_BYTES = 256 << 20;

    private static final String JAR = "trotter.jar";

    private final MapReduceSetup framework;
    private final RemoteJob remote;
    private final JobFolder scratch;
    private final Map<Integer, BlockFile> broadcasts = new HashMap<>();
    private final boolean hasParcel;
    private int rounds;

    Submitter(MapReduceSetup framework, RemoteJob remote, JobFolder scratch) {
        this.framework = framework;
        this.remote = remote;
        this.scratch = scratch;
        hasParcel = !remote.files().isEmpty();
    }

    boolean isLocal() {
        return framework.isLocal();
    }

    /** @param receipts the folder in which its tasks report */
    Job submit(StageGroup round, PendingBlockFiles held, Place receipts)
            throws IOException, InterruptedException, ClassNotFoundException {
        if (++rounds == 1 && !isLocal()) {
            uploadCode();
        }
        MapReduceJobSpec orders = orders(round, held, receipts);
        Place ordersFile = scratch.folder().resolve("orders-" + rounds);
        try (OutputStream out = JobFolder.create(ordersFile)) {
            out.write(JobSerializer.pack(orders));
        }
        Path maps = Files.createTempFile("pig-maps-", "");
        try {
            Files.write(maps, JobSerializer.pack(maps(round, held).toArray(MapSplit.Content[]::new)));
            JobConf configuration = framework.newConfiguration(scratch.folder());
            if (!remote.bearsTwins()) {
                configuration.setSpeculativeExecution(false);
            }
            configuration.set(MapSplitFormat.WORK_KEY, maps.toString());
            configuration.set(MapReduceJobSpec.ORDERS_KEY, ordersFile.name());
            Job job = job(configuration, orders, ordersFile);
            job.submit();
            return job;
        } finally {
            Files.delete(maps);
        }
    }

    private Job job(JobConf configuration, MapReduceJobSpec orders, Place ordersFile) throws IOException {
        Job job = Job.getInstance(configuration);
        job.setInputFormatClass(MapSplitFormat.class);
        job.setMapperClass(MapSide.class);
        job.setMapOutputKeyClass(BytesWritable.class);
        job.setMapOutputValueClass(BytesWritable.class);
        job.setPartitionerClass(Shuffle.class);
        job.setReducerClass(ReduceSide.class);
        job.setNumReduceTasks(orders.reducers().size());
        job.setOutputFormatClass(NullOutputFormat.class);
        if (isLocal()) {
            job.getConfiguration()
                    .set(MapReduceJobSpec.FILES_KEY, scratch.folder().path());
            return job;
        }
        job.setJar(scratch.folder().resolve(JAR).uri());
        job.addCacheFile(uri(ordersFile));
        orders.broadcasts().values().forEach(file -> job.addCacheFile(uri(file.place())));
        if (hasParcel) {
            job.addCacheFile(uri(scratch.folder().resolve(MapReduceJobSpec.PARCEL)));
        }
        return job;
    }

    private MapReduceJobSpec orders(StageGroup round, PendingBlockFiles held, Place receipts) throws IOException {
        List<TaskSpec> reducers = new ArrayList<>();
        Map<Integer, Integer> firstReducers = new HashMap<>();
        for (Stage stage : round.reduced()) {
            firstReducers.put(stage.id(), reducers.size());
            reducers.addAll(remote.tasks(stage.id()));
        }
        Map<Integer, BlockFile> read = new HashMap<>();
        for (Stage stage : round.stages()) {
            for (Exchange exchange : remote.broadcastsFor(stage)) {
                read.put(exchange.id(), broadcast(exchange, held));
            }
        }
        return new MapReduceJobSpec(
                remote.bundle(),
                framework.tasksPerJvm(),
                hasParcel,
                scratch.folder(),
                receipts,
                remote.failedSinks(),
                reducers,
                firstReducers,
                read);
    }

    /** As one file, which Hadoop copies once to each node. */
    private BlockFile broadcast(Exchange exchange, PendingBlockFiles held) throws IOException {
        BlockFile file = broadcasts.get(exchange.id());
        if (file == null) {
            try (Resources resources = new Resources();
                    BlockFile.Writer whole =
                            new BlockFile.Writer(scratch.folder().resolve("broadcast-" + exchange.id()), exchange, 0)) {
                for (Iterator<BlockFile.Block> blocks = BlockFile.read(held.of(List.of(exchange)), resources);
                        blocks.hasNext(); ) {
                    whole.write(blocks.next());
                }
                file = whole.file();
            }
            broadcasts.put(exchange.id(), file);
        }
        return file;
    }

    private List<MapSplit.Content> maps(StageGroup round, PendingBlockFiles held) {
        List<MapSplit.Content> maps = new ArrayList<>();
        for (Stage stage : round.mapped()) {
            Map<Integer, List<BlockFile>> byTask = held.of(stage.source().reads()).stream()
                    .collect(Collectors.groupingBy(
                            file -> remote.bundle().routes().task(file.exchange(), file.partition())));
            remote.tasks(stage.id())
                    .forEach(
                            task -> maps.add(new MapSplit.Content(task, byTask.getOrDefault(task.index(), List.of()))));
        }
        List<BlockFile> passed = held.of(round.reduced().stream()
                .flatMap(stage -> stage.source().reads().stream())
                .toList());
        long share = Math.min(
                PASSED_BYTES, passed.stream().mapToLong(BlockFile::bytes).sum() / framework.tasksPerJvm());
        for (int from = 0, to = 0; from < passed.size(); from = to) {
            long bytes = 0;
            do {
                bytes += passed.get(to++).bytes();
            } while (to < passed.size() && bytes + passed.get(to).bytes() <= share);
            maps.add(new MapSplit.Content(null, List.copyOf(passed.subList(from, to))));
        }
        return maps;
    }

    /** Hadoop puts the jars inside a job's jar on the class path, and a node fetches one file sooner than fifty. */
    private void uploadCode() throws IOException {
        try (ZipOutputStream jar =
                new ZipOutputStream(JobFolder.create(scratch.folder().resolve(JAR)))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            List<Path> libraries = Libraries.forTasks(remote.bundle().kit());
            for (int i = 0; i < libraries.size(); i++) {
                jar.putNextEntry(
                        new ZipEntry("lib/" + i + "-" + libraries.get(i).getFileName()));
                Files.copy(libraries.get(i), jar);
            }
        }
        if (hasParcel) {
            ShippedFiles.write(remote.files(), JobFolder.create(scratch.folder().resolve(MapReduceJobSpec.PARCEL)));
        }
    }

    private static URI uri(Place file) {
        return new org.apache.hadoop.fs.Path(file.uri()).toUri();
    }
}
