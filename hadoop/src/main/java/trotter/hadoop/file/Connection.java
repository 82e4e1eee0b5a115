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
import trotter.language.setting.Setting;

/** The way to one of Hadoop's file systems. A copy in another JVM needs no XML files. */
final class Connection implements Serializable {
    private static final long serialVersionUID = 1;

    /**
     * Every task brings its own copy of a connection, and a client is too costly to make for each. Hadoop's own cache
     * would ignore changed settings, and users' code often closes what it finds there.
     */
    private static final Map<List<Object>, FileSystem> CLIENTS = new ConcurrentHashMap<>();

    private final String root;
    private final Map<String, String> values;
    private final transient @Nullable Configuration configuration;

    /** Whom the client acts as, whichever thread makes the first call. A task's copy acts as the task does. */
    private final transient @Nullable UserGroupInformation user;

    /** How long the first answer may take. Zero, as in a task's copy, leaves the waiting to Hadoop. */
    private final transient long firstSeconds;

    private transient @Nullable FileSystem client;
    private transient @Nullable FutureTask<Boolean> greeting;
    private transient long deadline;
    private transient boolean answered;

    /** Something asked of the file system. */
    interface Call<T> {
        T apply(FileSystem files, Path path) throws IOException;
    }

    /** The same, with no answer. */
    interface Change {
        void apply(FileSystem files, Path path) throws IOException;
    }

    /** @param root the scheme and authority, with no slash after them */
    Connection(
            String root,
            Map<String, String> values,
            Configuration configuration,
            @Nullable UserGroupInformation user,
            long firstSeconds) {
        this.root = root;
        this.values = values;
        this.configuration = configuration;
        this.user = user;
        this.firstSeconds = firstSeconds;
    }

    static Configuration configuration(Map<String, String> values) {
        Configuration configuration = new HdfsConfiguration();
        // After Ctrl-C, unfinished output is removed while the JVM shuts down.
        configuration.setBoolean("fs.automatic.close", false);
        values.forEach(configuration::set);
        return configuration;
    }

    String root() {
        return root;
    }

    Path path(String path) {
        URI uri = URI.create(root + "/");
        return new Path(uri.getScheme(), uri.getAuthority(), path);
    }

    /** Any failure is an IOException of one line that names the fix. */
    <T> T call(String path, Call<T> call) throws IOException {
        try {
            awaitFirstAnswer();
            return call.apply(client(), path(path));
        } catch (IOException | RuntimeException | LinkageError failure) {
            throw explain(path, failure);
        }
    }

    void change(String path, Change change) throws IOException {
        call(path, (files, at) -> {
            change.apply(files, at);
            return at;
        });
    }

    IOException explain(String path, Throwable failure) {
        return HadoopErrors.explain(root, path, failure);
    }

    /** Making the client asks nothing of the server. */
    synchronized FileSystem client() throws IOException {
        if (client == null) {
            UserGroupInformation owner = user != null ? user : UserGroupInformation.getCurrentUser();
            try {
                client = CLIENTS.computeIfAbsent(
                        List.of(root, values, owner),
                        absent -> owner.doAs((PrivilegedAction<FileSystem>) this::newClient));
            } catch (UncheckedIOException failure) {
                throw failure.getCause();
            }
        }
        return client;
    }

    private FileSystem newClient() {
        try {
            return FileSystem.newInstance(
                    URI.create(root + "/"), configuration == null ? configuration(values) : configuration);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * Hadoop tries a silent server for a quarter of an hour. That carries a running job over a fail-over, so it is cut
     * short only for a server that has never answered.
     */
    private synchronized void awaitFirstAnswer() throws IOException {
        if (answered || firstSeconds == 0) {
            return;
        }
        if (greeting == null || greeting.isDone()) {
            FileSystem files = client();
            greeting = new FutureTask<>(() -> files.exists(path("/")));
            deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(firstSeconds);
            Thread thread = new Thread(greeting, "first call to " + root);
            thread.setDaemon(true);
            thread.start();
        }
        try {
            greeting.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            answered = true;
        } catch (ExecutionException refusal) {
            // The call itself will be refused as quickly, or else may do what this one may not.
        } catch (TimeoutException silent) {
            throw new IOException(
                    root + " gave no answer in " + firstSeconds + " s; " + HadoopErrors.CHECK_SERVER + ", or raise "
                            + Setting.CONNECT_SECONDS.key(),
                    silent);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }
}
