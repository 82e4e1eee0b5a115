package trotter.hadoop.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.PrivilegedAction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Subjects;
import trotter.hadoop.site.JobTokens;
import trotter.hadoop.site.Kerberos;
import trotter.hadoop.site.TokenSource;
import trotter.language.setting.Setting;

/**
 * Makes calls to one Hadoop file system, and explains their failures. It carries its settings, so a copy in another JVM
 * needs no XML files.
 */
final class Connection implements Serializable, TokenSource {
    private static final long serialVersionUID = 1;

    /**
     * Clients by address, settings and user, since every task has its own copy of a connection and a client is costly
     * to make. Hadoop's own cache would ignore changed settings, and users' code often closes what it finds there.
     */
    private static final Map<List<Object>, FileSystem> CLIENTS = new ConcurrentHashMap<>();

    private final String root;
    private final Map<String, String> values;
    private final transient @Nullable Configuration configuration;

    /**
     * The user whom the client acts as, whichever thread makes the first call. Null in a task's copy, which acts as the
     * task's user.
     */
    private final transient @Nullable UserGroupInformation user;

    /**
     * The timeout for the server's first answer. Zero, as in a task's copy, means that only Hadoop's timeouts apply.
     */
    private final transient long firstAnswerSeconds;

    /** The client's class. A task's Hadoop reads the service files that name it before the job's jars arrive. */
    private @Nullable String implementation;

    private transient @Nullable FileSystem client;
    private transient @Nullable FutureTask<Boolean> firstCall;
    private transient long deadline;
    private transient boolean answered;

    /** A call to the file system that returns a value. */
    interface FileCall<T> {
        T apply(FileSystem files, Path path) throws IOException;
    }

    /** A call to the file system that returns nothing. */
    interface FileAction {
        void apply(FileSystem files, Path path) throws IOException;
    }

    /** @param root the scheme and authority, with no slash after them */
    Connection(
            String root,
            Map<String, String> values,
            Configuration configuration,
            @Nullable UserGroupInformation user,
            long firstAnswerSeconds) {
        this.root = root;
        this.values = values;
        this.configuration = configuration;
        this.user = user;
        this.firstAnswerSeconds = firstAnswerSeconds;
    }

    static Configuration configuration(Map<String, String> values) {
        Configuration configuration = new HdfsConfiguration();
        // After Ctrl-C, unfinished output is removed while the JVM shuts down.
        configuration.setBoolean("fs.automatic.close", false);
        // It is off by default before Hadoop 3.3.1, from the time when S3's listings lagged.
        configuration.setBoolean("fs.s3a.committer.magic.enabled", true);
        values.forEach(configuration::set);
        // The client commits what tasks in other JVMs upload.
        configuration.setBoolean("fs.s3a.committer.magic.track.commits.in.memory.enabled", false);
        Kerberos.enableIfAsked(configuration);
        return configuration;
    }

    String root() {
        return root;
    }

    Path path(String path) {
        URI uri = URI.create(root + "/");
        return new Path(uri.getScheme(), uri.getAuthority(), path);
    }

    /** Makes a call. Any failure becomes an IOException whose one-line message names the fix. */
    <T> T call(String path, FileCall<T> call) throws IOException {
        try {
            awaitFirstAnswer();
            return call.apply(client(), path(path));
        } catch (IOException | RuntimeException | LinkageError failure) {
            throw explain(path, failure);
        }
    }

    void change(String path, FileAction change) throws IOException {
        call(path, (files, at) -> {
            change.apply(files, at);
            return at;
        });
    }

    @Override
    public void addTo(JobTokens tokens) throws IOException {
        tokens.fetch(client());
    }

    IOException explain(String path, Throwable failure) {
        return HadoopErrors.explain(root, path, failure);
    }

    /** The client, which is made on first use without contacting the server. */
    synchronized FileSystem client() throws IOException {
        if (client == null) {
            UserGroupInformation owner = user != null ? user : UserGroupInformation.getCurrentUser();
            try {
                client = CLIENTS.computeIfAbsent(
                        List.of(root, values, owner),
                        absent -> owner.doAs((PrivilegedAction<FileSystem>) this::newClient));
                implementation = client.getClass().getName();
            } catch (UncheckedIOException failure) {
                throw failure.getCause();
            }
        }
        return client;
    }

    private FileSystem newClient() {
        try {
            URI uri = URI.create(root + "/");
            Configuration own = configuration == null ? configuration(values) : configuration;
            if (implementation != null) {
                own.setIfUnset("fs." + uri.getScheme() + ".impl", implementation);
            }
            return FileSystem.newInstance(uri, own);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * Checks, with a short timeout, that the server answers at all. Hadoop retries a silent server for a quarter of an
     * hour. That lets a running job survive a fail-over, so the timeout applies only until the first answer.
     */
    private synchronized void awaitFirstAnswer() throws IOException {
        if (answered || firstAnswerSeconds == 0) {
            return;
        }
        if (firstCall == null || firstCall.isDone()) {
            FileSystem files = client();
            firstCall = new FutureTask<>(() -> files.exists(path("/")));
            deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(firstAnswerSeconds);
            Thread thread = new Thread(Subjects.inheriting(firstCall), "first call to " + root);
            thread.setDaemon(true);
            thread.start();
        }
        try {
            firstCall.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            answered = true;
        } catch (ExecutionException refused) {
            // The server is not silent. The real call will fail just as quickly, or may be allowed where this one was
            // not.
        } catch (TimeoutException silent) {
            throw new IOException(
                    root + " gave no answer in " + firstAnswerSeconds + " s; " + HadoopErrors.CHECK_SERVER
                            + ", or raise " + Setting.CONNECT_SECONDS.key(),
                    silent);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }
}
