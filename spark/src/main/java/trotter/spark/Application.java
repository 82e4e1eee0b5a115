package trotter.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import trotter.engine.remote.RemoteJob;
import trotter.engine.remote.ShippedFiles;
import trotter.engine.task.Resources;
import trotter.hadoop.site.ClusterErrors;
import trotter.hadoop.site.TaskLibraries;
import trotter.language.source.Diagnostic;

/** A running Spark application, and the files that it serves to its executors. */
final class Application implements AutoCloseable {
    static final String MORE_MEMORY = "SET spark.executor.memory '4g';";

    private final Deployment deployment;
    private final List<Path> driverOnly;
    private final JavaSparkContext context;
    private final Credentials tokens;
    private final Resources resources = new Resources();
    private final Set<Path> jars = new HashSet<>();
    private final Map<List<String>, String> zipNames = new HashMap<>();

    /**
     * Starts Spark, or joins the JVM's running context. A context that the embedding program started is never stopped
     * here.
     *
     * @param driverOnly the entries of the class path that are not sent to executors
     */
    Application(Deployment deployment, List<String> driverOnly, Configuration hadoop, Consumer<String> notes) {
        this.driverOnly = driverOnly.stream()
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
        this.deployment = deployment;
        boolean borrowed = SparkContext$.MODULE$.getActive().isDefined();
        try {
            DriverTokens driver = new DriverTokens(hadoop);
            try {
                context = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(deployment.configuration()));
            } finally {
                tokens = driver.takeBack();
            }
        } catch (Exception failure) {
            throw ClusterErrors.describe(
                    "cannot start Spark on " + deployment.properties().get("spark.master"),
                    ClusterErrors.diagnostics(failure),
                    MORE_MEMORY);
        }
        if (!borrowed) {
            resources.onClose(context::stop);
        }
        if (!deployment.isLocal()) {
            notes.accept(context.sc().applicationId() + " runs on " + context.master()
                    + (context.sc().uiWebUrl().isDefined()
                            ? ", and is at " + context.sc().uiWebUrl().get()
                            : ""));
        }
    }

    boolean isRunningWith(Deployment wanted) {
        return deployment.properties().equals(wanted.properties())
                && !context.sc().isStopped();
    }

    /** A JVM has one Spark context, whose tasks all act as the user who started it. */
    void checkUser() {
        String user;
        try {
            user = Objects.requireNonNullElse(
                    System.getenv("SPARK_USER"),
                    UserGroupInformation.getCurrentUser().getShortUserName());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        if (!user.equals(context.sparkUser())) {
            throw Diagnostic.error(
                            "Spark runs in this JVM as the user '" + context.sparkUser()
                                    + "', so it cannot run a job for '" + user + "'",
                            null)
                    .withNote("give each user a JVM of their own, or use the mode mapreduce")
                    .exception();
        }
    }

    /** The tokens that Spark itself gives to the executors. */
    Credentials tokens() {
        return tokens;
    }

    JavaSparkContext context() {
        return context;
    }

    Deployment deployment() {
        return deployment;
    }

    /**
     * Sends a job's libraries and files to the executors. Returns the name of the zip with the files, or null if there
     * are none.
     */
    @Nullable
    String shipFiles(RemoteJob job) {
        if (!deployment.isLocal()) {
            TaskLibraries.forSpark(job.jobSpec().environment()).stream()
                    .filter(jar -> !driverOnly.contains(jar) && !driverOnly.contains(jar.resolveSibling("*")))
                    // With a second SLF4J, libraries would not write to the executor's log.
                    .filter(jar -> !String.valueOf(jar.getFileName()).startsWith("slf4j-"))
                    .filter(jars::add)
                    .forEach(jar -> context.addJar(jar.toUri().toString()));
        }
        // Spark sends every file that was ever added to each new executor, so unchanged files are not sent again.
        List<String> versions = job.files().stream()
                .map(file -> file + " "
                        + (Files.isDirectory(file)
                                ? System.nanoTime()
                                : file.toFile().lastModified() + file.toFile().length()))
                .toList();
        return versions.isEmpty() ? null : zipNames.computeIfAbsent(versions, absent -> send(job.files()));
    }

    private String send(List<Path> files) {
        try {
            Path filesZip = Files.createTempFile("pig-files-", ".zip");
            resources.onClose(() -> ShippedFiles.discard(filesZip));
            ShippedFiles.write(files, Files.newOutputStream(filesZip));
            context.addFile(filesZip.toUri().toString());
            return String.valueOf(filesZip.getFileName());
        } catch (IOException failure) {
            throw Diagnostic.error("cannot pack the registered files for the tasks: " + failure, null)
                    .exception(failure);
        }
    }

    @Override
    public void close() {
        resources.close();
    }
}
