package trotter.hadoop.mapreduce;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.security.UserGroupInformation;
import trotter.engine.exchange.Exchange;
import trotter.engine.remote.JobSerializer;
import trotter.engine.remote.RemoteJob;
import trotter.engine.remote.ShippedFiles;
import trotter.engine.remote.TaskSpec;
import trotter.engine.stage.Stage;
import trotter.engine.task.Resources;
import trotter.formats.file.Place;
import trotter.hadoop.site.JobTokens;
import trotter.hadoop.site.TaskLibraries;
import trotter.hadoop.site.TokenSource;

/** Submits each {@link StageGroup} of a job as a MapReduce job. Files that several groups need are uploaded once. */
final class JobSubmitter {
    /** The most bytes that one map task forwards from block files into the shuffle, unless a single file is larger. */
    private static final long FORWARDED_BYTES = 256 << 20;

    private static final String JAR = "trotter.jar";

    private final MapReduceSetup setup;
    private final RemoteJob remote;
    private final JobFolder jobFolder;
    private final List<TokenSource> tokenSources;
    private final Map<Integer, BlockFile> broadcasts = new HashMap<>();
    private final boolean shipsFiles;
    private int submitted;

    JobSubmitter(MapReduceSetup setup, RemoteJob remote, JobFolder jobFolder, List<TokenSource> tokenSources) {
        this.tokenSources = tokenSources;
        this.setup = setup;
        this.remote = remote;
        this.jobFolder = jobFolder;
        shipsFiles = !remote.files().isEmpty();
    }

    String moreMemory() {
        return setup.moreMemory();
    }

    boolean isLocal() {
        return setup.isLocal();
    }

    /** @param manifests the folder in which the tasks write their {@link AttemptManifest}s */
    Job submit(StageGroup group, BlockFileIndex blockFiles, Place manifests)
            throws IOException, InterruptedException, ClassNotFoundException {
        if (++submitted == 1 && !isLocal()) {
            uploadCode();
        }
        MapReduceJobSpec spec = spec(group, blockFiles, manifests);
        Place specFile = jobFolder.folder().resolve("job-spec-" + submitted);
        try (OutputStream out = JobFolder.create(specFile)) {
            out.write(JobSerializer.serialize(spec));
        }
        Path maps = Files.createTempFile("pig-maps-", "");
        try {
            Files.write(maps, JobSerializer.serialize(maps(group, blockFiles).toArray(MapSplit.Content[]::new)));
            JobConf configuration = setup.newConfiguration(jobFolder.folder());
            if (!remote.allowsSpeculation()) {
                configuration.setSpeculativeExecution(false);
            }
            configuration.set(MapSplitFormat.SPLITS_KEY, maps.toString());
            configuration.set(MapReduceJobSpec.SPEC_KEY, specFile.name());
            if (!isLocal()) {
                addTokens(configuration);
            }
            Job job = job(configuration, spec, specFile);
            job.submit();
            return job;
        } finally {
            Files.delete(maps);
        }
    }

    /** YARN cancels a job's tokens when it ends, so each job gets new ones, and must spare any that later jobs need. */
    private void addTokens(JobConf configuration) throws IOException {
        JobTokens tokens = new JobTokens(
                tokenSources,
                UserGroupInformation.getCurrentUser().getCredentials(),
                JobTokens.RenewedBy.YARN,
                configuration);
        configuration.setCredentials(tokens.credentials());
        if (!tokens.areAllNew()) {
            configuration.setBoolean(MRJobConfig.JOB_CANCEL_DELEGATION_TOKEN, false);
        }
    }

    private Job job(JobConf configuration, MapReduceJobSpec spec, Place specFile) throws IOException {
        Job job = Job.getInstance(configuration);
        job.setInputFormatClass(MapSplitFormat.class);
        job.setMapperClass(TaskMapper.class);
        job.setMapOutputKeyClass(BytesWritable.class);
        job.setMapOutputValueClass(BytesWritable.class);
        job.setPartitionerClass(MapReduceShuffle.class);
        job.setReducerClass(TaskReducer.class);
        job.setNumReduceTasks(spec.reducers().size());
        job.setOutputFormatClass(NullOutputFormat.class);
        if (isLocal()) {
            job.getConfiguration()
                    .set(MapReduceJobSpec.FILES_KEY, jobFolder.folder().path());
            return job;
        }
        job.setJar(jobFolder.folder().resolve(JAR).uri());
        job.addCacheFile(uri(specFile));
        spec.broadcasts().values().forEach(file -> job.addCacheFile(uri(file.place())));
        if (shipsFiles) {
            job.addCacheFile(uri(jobFolder.folder().resolve(MapReduceJobSpec.FILES_ZIP)));
        }
        return job;
    }

    private MapReduceJobSpec spec(StageGroup group, BlockFileIndex blockFiles, Place manifests) throws IOException {
        List<TaskSpec> reducers = new ArrayList<>();
        Map<Integer, Integer> firstReducers = new HashMap<>();
        for (Stage stage : group.reduceStages()) {
            firstReducers.put(stage.id(), reducers.size());
            reducers.addAll(remote.tasks(stage.id()));
        }
        Map<Integer, BlockFile> read = new HashMap<>();
        for (Stage stage : group.stages()) {
            for (Exchange exchange : remote.broadcastsFor(stage)) {
                read.put(exchange.id(), broadcast(exchange, blockFiles));
            }
        }
        return new MapReduceJobSpec(
                remote.jobSpec(),
                setup.tasksPerJvm(),
                shipsFiles,
                jobFolder.folder(),
                manifests,
                remote.failedSinks(),
                reducers,
                firstReducers,
                read);
    }

    /** Joins a broadcast's block files into one file, which Hadoop copies once to each node. */
    private BlockFile broadcast(Exchange exchange, BlockFileIndex blockFiles) throws IOException {
        BlockFile file = broadcasts.get(exchange.id());
        if (file == null) {
            try (Resources resources = new Resources();
                    BlockFile.BlockWriter whole = new BlockFile.BlockWriter(
                            jobFolder.folder().resolve("broadcast-" + exchange.id()), exchange, 0)) {
                for (BlockFile.Block block : BlockFile.read(blockFiles.of(List.of(exchange)), resources)) {
                    whole.write(block);
                }
                file = whole.file();
            }
            broadcasts.put(exchange.id(), file);
        }
        return file;
    }

    private List<MapSplit.Content> maps(StageGroup group, BlockFileIndex blockFiles) {
        List<MapSplit.Content> maps = new ArrayList<>();
        for (Stage stage : group.mapStages()) {
            Map<Integer, List<BlockFile>> byTask = blockFiles.of(stage.source().reads()).stream()
                    .collect(Collectors.groupingBy(
                            file -> remote.jobSpec().assignment().task(file.exchange(), file.partition())));
            remote.tasks(stage.id())
                    .forEach(
                            task -> maps.add(new MapSplit.Content(task, byTask.getOrDefault(task.index(), List.of()))));
        }
        List<BlockFile> forwarded = blockFiles.of(group.reduceStages().stream()
                .flatMap(stage -> stage.source().reads().stream())
                .toList());
        long share = Math.min(
                FORWARDED_BYTES, forwarded.stream().mapToLong(BlockFile::bytes).sum() / setup.tasksPerJvm());
        for (int from = 0, to = 0; from < forwarded.size(); from = to) {
            long bytes = 0;
            do {
                bytes += forwarded.get(to++).bytes();
            } while (to < forwarded.size() && bytes + forwarded.get(to).bytes() <= share);
            maps.add(new MapSplit.Content(null, List.copyOf(forwarded.subList(from, to))));
        }
        return maps;
    }

    /**
     * Uploads our libraries inside one job jar, since a node fetches one file faster than fifty, and then the user's
     * files.
     */
    private void uploadCode() throws IOException {
        try (ZipOutputStream jar =
                new ZipOutputStream(JobFolder.create(jobFolder.folder().resolve(JAR)))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            List<Path> libraries = TaskLibraries.forMapReduce(
                    remote.jobSpec().environment(), setup.newConfiguration(jobFolder.folder()));
            for (int i = 0; i < libraries.size(); i++) {
                jar.putNextEntry(
                        new ZipEntry("lib/" + i + "-" + libraries.get(i).getFileName()));
                Files.copy(libraries.get(i), jar);
            }
        }
        if (shipsFiles) {
            ShippedFiles.write(
                    remote.files(), JobFolder.create(jobFolder.folder().resolve(MapReduceJobSpec.FILES_ZIP)));
        }
    }

    private static URI uri(Place file) {
        return new org.apache.hadoop.fs.Path(file.uri()).toUri();
    }
}
