package trotter.hadoop.site;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Messages for jobs that a cluster refused or lost, as opposed to those in which a task reported a failure. */
public final class ClusterErrors {
    private static final int MOST_LINES = 6;
    private static final int MOST_CHARACTERS = 400;

    private ClusterErrors() {}

    /**
     * @param diagnostics the cluster's own text, which may include stack traces
     * @param moreMemory the SET statement that gives tasks more
     */
    public static ScriptException describe(String message, String diagnostics, String moreMemory) {
        Diagnostic error = Diagnostic.error(message, null);
        List<String> lines = diagnostics
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty()
                        && !line.startsWith("at ")
                        && !line.startsWith("... ")
                        && !line.endsWith("stacktrace:"))
                .distinct()
                .limit(MOST_LINES)
                .toList();
        for (String line : lines) {
            error = error.withNote(line.length() > MOST_CHARACTERS ? line.substring(0, MOST_CHARACTERS) + "..." : line);
        }
        String fix = fix(diagnostics, moreMemory);
        return (fix == null ? error : error.withLabel(fix)).exception(new IOException(diagnostics));
    }

    /** The messages of an exception and its causes, a line each. */
    public static String diagnostics(Throwable thrown) {
        Throwable cause = thrown.getCause();
        String own = Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
        return cause == null
                ? own
                : own.equals(cause.toString()) ? diagnostics(cause) : own + "\n" + diagnostics(cause);
    }

    /** Advice for known causes. It must go by the text, which is all that a cluster reports of its nodes' failures. */
    private static @Nullable String fix(String diagnostics, String moreMemory) {
        if (diagnostics.contains("more recent version of the Java Runtime")) {
            return "the nodes' Java is too old: SET pig.java.archive to a .tar.gz of Java 17 or later, for YARN to unpack";
        } else if (diagnostics.contains("OutOfMemoryError") || diagnostics.contains("memory limit")) {
            return "give the tasks more memory, as in: " + moreMemory;
        } else if (diagnostics.contains("was idle for longer")) {
            return "if it should wait that long, raise mapreduce.task.timeout, or have the function call progress()";
        } else if (diagnostics.contains("unknown queue")) {
            return "SET mapreduce.job.queuename to a queue of this cluster";
        } else if (diagnostics.contains("Connection refused") || diagnostics.contains("masters are unresponsive")) {
            return "check that the cluster is up, or run on this machine with -x local";
        } else if (diagnostics.contains("parse Master URL")) {
            return "SPARK_MASTER must be spark://HOST:PORT or yarn, and yarn needs a whole Spark in SPARK_HOME";
        } else if (diagnostics.contains("spark.driver.maxResultSize")) {
            return "a broadcast or a DUMP is too large for the client: raise spark.driver.maxResultSize, or STORE the rows";
        }
        return null;
    }
}
