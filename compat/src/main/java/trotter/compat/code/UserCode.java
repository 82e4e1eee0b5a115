package trotter.compat.code;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.JvmLocal;
import trotter.engine.task.Resources;
import trotter.engine.task.TaskActivity;
import trotter.engine.task.TaskContext;
import trotter.hadoop.site.TokenSource;
import trotter.language.setting.Settings;

/**
 * The jars and scripts that one session has registered. It gives out the contexts in which their code runs.
 * Thread-safe.
 */
public final class UserCode implements AutoCloseable, JvmLocal {
    private final HBaseClassLoader hbase;
    private final ClassLoaderPool loaders;
    private final Supplier<Settings> site;
    private volatile SharedProperties properties = new SharedProperties();
    private final Deque<ScriptFunctions> namespaces = new ConcurrentLinkedDeque<>();
    private final Map<TaskContext, UserCodeContext> contexts = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<List<String>, Counter> counters = new ConcurrentHashMap<>();
    private final WorkingFolderLinks links = new WorkingFolderLinks();
    private final TemporaryPaths temporaryPaths = new TemporaryPaths();
    private final Map<Object, TokenSource> tokenSources = new ConcurrentHashMap<>();
    private final AtomicInteger signatures = new AtomicInteger();
    private @Nullable Configuration hadoopDefaults;

    /** Null on a back end that never retries. */
    private volatile @Nullable TaskActivity latestAttempt;

    /** @param parent finds what no registered jar holds */
    public UserCode(ClassLoader parent) {
        this(parent, () -> Settings.DEFAULTS);
    }

    /** @param site gives what the cluster's XML files say, and is asked only if users' code needs Hadoop */
    public UserCode(ClassLoader parent, Supplier<Settings> site) {
        hbase = new HBaseClassLoader(parent);
        loaders = new ClassLoaderPool(hbase);
        this.site = site;
    }

    /** Registers a local jar, or a folder of classes. */
    public void addJar(Path jar) {
        loaders.add(jar);
    }

    /** Registers a jar whose classes replace those of the same names. All classes are loaded afresh. */
    public void addJarFirst(Path jar) {
        loaders.addFirst(jar);
    }

    public List<Path> jars() {
        return loaders.jars();
    }

    public HBaseClassLoader hbase() {
        return hbase;
    }

    /** Its functions hide any earlier ones of the same names. */
    public void addNamespace(ScriptFunctions namespace) {
        namespaces.addFirst(namespace);
    }

    /** The latest first. */
    public List<ScriptFunctions> namespaces() {
        return List.copyOf(namespaces);
    }

    /** For calls outside tasks: planning, listing splits, committing. What they put in UDFContext reaches later tasks. */
    public UserCodeContext planning(Settings settings) {
        return new UserCodeContext(this, loaders.first(), properties, TaskContext.alone(settings), false);
    }

    /**
     * The context that all users' code in one task shares. The task has its class loader to itself until it ends, and
     * this call may wait for a free one. Call it before registering any task resource that runs users' code as it
     * closes.
     */
    public UserCodeContext lease(TaskContext task) {
        UserCodeContext context = contexts.get(task);
        if (context == null) {
            ClassLoader loader = loaders.lease(task);
            context = new UserCodeContext(this, loader, properties.copy(loader), task, true);
            contexts.put(task, context);
            latestAttempt = task.attempt() > 0 ? task.activity() : null;
            task.resources().onClose(() -> contexts.remove(task));
        }
        return context;
    }

    /** A name under which one use of a function, loader or storer keeps its UDFContext properties. */
    public String newSignature() {
        return "use-" + signatures.incrementAndGet();
    }

    /** A counter that users' code keeps through PigStatusReporter. It lasts as long as the session. */
    public Counter counter(String group, String name) {
        return counters.computeIfAbsent(List.of(group, name), absent -> new GenericCounter(name, name) {
            @Override
            public synchronized void increment(long amount) {
                super.increment(amount);
                countInAttempt(group, name, amount);
            }

            @Override
            public synchronized void setValue(long value) {
                increment(value - getValue());
            }
        });
    }

    /**
     * Each attempt reports its own counts, so that those of one that fails are dropped. A function may keep a counter, or
     * a thread, from an earlier task, so the attempt is looked up each time.
     */
    private void countInAttempt(String group, String name, long amount) {
        TaskActivity latest = latestAttempt;
        if (latest != null) {
            UserCodeContext context = UserCodeContext.current();
            (context != null && contexts.containsKey(context.task())
                            ? context.task().activity()
                            : latest)
                    .count(group, name, amount);
        }
    }

    /** The counters' values by group and name. */
    public Map<String, Map<String, Long>> counters() {
        Map<String, Map<String, Long>> groups = new TreeMap<>();
        counters.forEach((key, counter) ->
                groups.computeIfAbsent(key.get(0), absent -> new TreeMap<>()).put(key.get(1), counter.getValue()));
        return groups;
    }

    /** What planning has left in UDFContext, for tasks in other JVMs. */
    public byte[] packProperties() {
        return properties.pack();
    }

    public void unpackProperties(byte[] packed) {
        properties = SharedProperties.unpack(packed, loaders.first());
    }

    public TemporaryPaths temporaryPaths() {
        return temporaryPaths;
    }

    public WorkingFolderLinks links() {
        return links;
    }

    /** What functions need tokens for on a cluster, by function or by file. Planning adds to it. */
    public Map<Object, TokenSource> tokenSources() {
        return tokenSources;
    }

    ClassLoaderPool loaders() {
        return loaders;
    }

    /** A copy of what Hadoop's XML files say, which are read only once. */
    synchronized Configuration newConfiguration() {
        if (hadoopDefaults == null) {
            // Only a JobConf answers to the older names of keys, such as mapred.task.id.
            hadoopDefaults = new JobConf();
            hadoopDefaults.size();
            site.get().values().forEach(hadoopDefaults::set);
        }
        JobConf copy = new JobConf(hadoopDefaults);
        // It would share the original's, so that tokens would pass to later jobs and to other users.
        copy.setCredentials(new Credentials());
        return copy;
    }

    @Override
    public void close() {
        try (Resources all = new Resources()) {
            all.onClose(loaders::close);
            all.onClose(hbase::close);
            all.onClose(links::close);
            all.onClose(temporaryPaths::close);
            namespaces.forEach(namespace -> all.onClose(namespace::close));
        }
    }
}
