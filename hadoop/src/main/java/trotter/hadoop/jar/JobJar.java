package trotter.hadoop.jar;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;
import trotter.formats.process.ProcessEnvironment;
import trotter.hadoop.site.HadoopSite;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/**
 * One run of a user's job jar, as {@code hadoop jar} would do it. It gets a JVM of its own, because such programs print,
 * change global state and call {@code System.exit}.
 */
public final class JobJar {
    /** The settings that say where a job runs. Others, such as compression, are meant for the script's own jobs. */
    private static final List<String> SHARED_SETTINGS = List.of(
            "fs.",
            "dfs.",
            "yarn.",
            "mapreduce.framework.name",
            "mapreduce.jobhistory.",
            "mapreduce.job.queuename",
            "mapred.job.queue.name");

    private final ProcessEnvironment processEnvironment;
    private final HadoopSite site;
    private final Settings settings;
    private final boolean onCluster;
    private @Nullable Process process;
    private boolean stopped;

    /** @param onCluster whether to use the configured cluster; if not, Hadoop's local runner works on local files */
    public JobJar(ProcessEnvironment processEnvironment, Settings settings, boolean onCluster) {
        this.processEnvironment = processEnvironment;
        this.settings = settings;
        this.onCluster = onCluster;
        site = HadoopSite.of(processEnvironment.variables());
    }

    /**
     * Runs the program to its end, and throws if it fails. All that it prints goes to standard error.
     *
     * @param files go on its class path, and to its tasks
     * @param folder the URI from which its relative Hadoop paths start
     */
    public void run(Path jar, List<Path> files, List<String> arguments, String folder) {
        Path work = null;
        try {
            work = Files.createTempDirectory("pig-job-");
            String tag = "pig-" + UUID.randomUUID();
            try (OutputStream out = Files.newOutputStream(work.resolve(JobJarMain.SETTINGS))) {
                configuration(work, files, tag).writeXml(out);
            }
            List<String> command = java(work, files);
            command.addAll(List.of(work.toString(), folder, jar.toString()));
            command.addAll(arguments);
            int status = await(start(command));
            if (status != 0) {
                Diagnostic failure = failure(status, work.resolve(JobJarMain.FAILURE));
                if (onCluster) {
                    TaggedJobs.kill(site.read().configuration(settings), tag, processEnvironment.errors());
                }
                throw failure.exception();
            }
        } catch (IOException failure) {
            throw Diagnostic.error("cannot run the job: " + failure.getMessage(), null)
                    .exception(failure);
        } finally {
            stop();
            if (work != null) {
                FileUtil.fullyDelete(work.toFile());
            }
        }
    }

    /** Ends the program and what it has submitted. Any thread may call it. */
    public synchronized void stop() {
        stopped = true;
        if (process != null && process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.toHandle().destroy();
        }
    }

    private Configuration configuration(Path work, List<Path> files, String tag) {
        Configuration own = new Configuration(false);
        settings.values().forEach((key, value) -> {
            if (SHARED_SETTINGS.stream().anyMatch(key::startsWith)) {
                own.set(key, value);
            }
        });
        // A launcher such as Oozie finds the jobs to kill by a tag of its own.
        String tags = settings.values().getOrDefault(TaggedJobs.SETTING, "");
        own.set(TaggedJobs.SETTING, tags.isBlank() ? tag : tags + "," + tag);
        for (Path file : files) {
            String key = file.toString().endsWith(".jar") ? "tmpjars" : "tmpfiles";
            own.set(key, own.get(key) == null ? file.toUri().toString() : own.get(key) + "," + file.toUri());
        }
        if (!onCluster) {
            own.set(HadoopSite.DEFAULT_FILE_SYSTEM, "file:///");
            own.set("mapreduce.framework.name", "local");
        }
        // The local runner otherwise leaves its folders behind, and is polled only every few seconds.
        own.set("mapreduce.cluster.local.dir", work.resolve("local").toString());
        own.set("mapreduce.jobtracker.staging.root.dir", work.resolve("staging").toString());
        own.set("mapreduce.client.completion.pollinterval", "200");
        return own;
    }

    private List<String> java(Path work, List<Path> files) {
        String path = Stream.of(
                        Stream.of(work),
                        Stream.ofNullable(site.folder()),
                        Stream.of(System.getProperty("java.class.path")),
                        files.stream())
                .flatMap(entries -> entries)
                .map(Object::toString)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dfile.encoding=UTF-8",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-Djava.io.tmpdir=" + work,
                "-Dlog4j.configuration=trotter/hadoop/jar/log4j.properties"));
        for (String name : List.of("HADOOP_OPTS", "HADOOP_CLIENT_OPTS")) {
            Stream.of(processEnvironment.variables().getOrDefault(name, "").split("\\s+"))
                    .filter(option -> !option.isEmpty())
                    .forEach(command::add);
        }
        String more = processEnvironment.variables().getOrDefault("HADOOP_CLASSPATH", "");
        command.addAll(
                List.of("-cp", more.isEmpty() ? path : path + File.pathSeparator + more, JobJarMain.class.getName()));
        return command;
    }

    private synchronized Process start(List<String> command) throws IOException {
        if (stopped) {
            throw new CancellationException();
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(processEnvironment.folder().toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(processEnvironment.variables());
        process = builder.start();
        return process;
    }

    private int await(Process program) throws IOException {
        try (InputStream printed = program.getInputStream()) {
            printed.transferTo(processEnvironment.errors());
        }
        return program.onExit().join().exitValue();
    }

    private static Diagnostic failure(int status, Path report) throws IOException {
        if (!Files.exists(report)) {
            return Diagnostic.error("the job failed with exit code " + status, null)
                    .withLabel("what it printed is above");
        }
        List<String> lines = Files.readAllLines(report);
        Diagnostic failure = Diagnostic.error(lines.get(0), null);
        for (String note : lines.subList(1, lines.size())) {
            failure = failure.withNote(note);
        }
        return failure;
    }
}
