package trotter.hadoop.jar;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.RunJar;
import org.jspecify.annotations.Nullable;

/** The JVM of a {@link JobJar}. Its arguments are a private folder, the working folder's URI, and those of {@code hadoop jar}. */
public final class JobJarMain {
    /** A file in the private folder, which is on the class path. Its settings override those of Hadoop's own files. */
    static final String SETTINGS = "pig-job.xml";
    /** A file in the private folder, written when the program throws: the message, and then a line for each note. */
    static final String FAILURE = "failure";

    private JobJarMain() {}

    public static void main(String[] arguments) throws IOException {
        List<String> error = run(arguments[1], Arrays.copyOfRange(arguments, 2, arguments.length));
        if (!error.isEmpty()) {
            Files.write(Path.of(arguments[0], FAILURE), error);
        }
        // Threads that the program has left behind must not hold up the script.
        System.exit(error.isEmpty() ? 0 : 1);
    }

    private static List<String> run(String folder, String[] line) throws IOException {
        String main = manifestClass(line[0]);
        if (main == null && line.length == 1) {
            return List.of(
                    "the job has no main class",
                    "the jar's manifest names none, so begin the arguments with it: `com.example.Job in out`");
        }
        main = main == null ? line[1] : main;
        try {
            endWithParent(configure(folder));
            new RunJar().run(line);
            return List.of();
        } catch (Throwable failure) {
            return explain(failure, main);
        }
    }

    private static @Nullable String manifestClass(String jar) throws IOException {
        try (JarFile file = new JarFile(jar)) {
            Manifest manifest = file.getManifest();
            return manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
        }
    }

    private static Configuration configure(String folder) throws IOException {
        // The resource that is added last wins. These two classes add Hadoop's own as they load, so load them first.
        HdfsConfiguration.init();
        Configuration configuration = new JobConf();
        Configuration.addDefaultResource(SETTINGS);
        org.apache.hadoop.fs.Path working = new org.apache.hadoop.fs.Path(folder);
        working.getFileSystem(configuration).setWorkingDirectory(working);
        return configuration;
    }

    /** Kills the submitted jobs and exits if the script's JVM dies, which shows as the end of our standard input. */
    private static void endWithParent(Configuration configuration) {
        InputStream parentPipe = System.in;
        System.setIn(InputStream.nullInputStream());
        Thread watcher = new Thread(
                () -> {
                    try {
                        parentPipe.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException broken) {
                        // A broken pipe also means that the parent has died.
                    }
                    String tags = configuration.get(TaggedJobs.SETTING);
                    TaggedJobs.kill(configuration, tags.substring(tags.lastIndexOf(',') + 1), System.err);
                    System.exit(1);
                },
                "parent watcher");
        watcher.setDaemon(true);
        watcher.start();
    }

    private static List<String> explain(Throwable failure, String main) {
        // RunJar calls the main method by reflection, so without that frame the user's code has not started.
        if (failure instanceof ClassNotFoundException
                && Arrays.stream(failure.getStackTrace())
                        .noneMatch(frame -> frame.getClassName().equals(Method.class.getName()))) {
            return List.of(
                    "the job's jar has no class '" + main + "'",
                    "the main class is the one in the manifest, or else the first argument");
        }
        List<String> lines = new ArrayList<>(List.of("the job failed: " + failure));
        Arrays.stream(failure.getStackTrace())
                .filter(frame -> frame.getModuleName() == null
                        && !frame.getClassName().matches("(org\\.apache\\.hadoop|trotter)\\..*"))
                .findFirst()
                .ifPresent(frame -> lines.add("in " + frame));
        if (failure.getCause() != null) {
            lines.add("because of " + failure.getCause());
        }
        return lines;
    }
}
