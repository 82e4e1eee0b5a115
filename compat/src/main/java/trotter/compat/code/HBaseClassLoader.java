package trotter.compat.code;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;

/**
 * Gives HBase's classes, and ours that use them, to the loaders of the registered jars, whose parent it is.
 *
 * <p>Ours cannot come from the class path, since they could not see HBase's jars from there. And tasks must share one
 * copy of HBase, which is slow to load and has native code. So both come from one further loader, which is made at first
 * use. It sees the jars of HBASE_HOME and then the registered ones. HBase's own libraries stay out of users' sight.
 */
public final class HBaseClassLoader extends ClassLoader {
    /** The package of our classes that use HBase. */
    public static final String PACKAGE = "org.apache.pig.backend.hadoop.hbase";

    private static final String HBASE = "org.apache.hadoop.hbase.";
    private static final String CLIENT = HBASE + "client.ConnectionFactory";

    /** The jars of an installation that a client needs. The others are Hadoop's, or only for servers. */
    private static final String CLIENT_JARS = "(?!.*-tests\\.jar)(hbase-(client|common|hadoop|logging|mapreduce|metrics"
            + "|protocol|server|shaded-(gson|misc|netty|protobuf)|unsafe|zookeeper)|commons-(crypto|lang3)|htrace-core4"
            + "|jcodings|joni|metrics-core|netty|opentelemetry-(api|context|semconv)|protobuf-java|zookeeper).*\\.jar";

    private final List<Path> registered = new ArrayList<>();
    private Map<String, String> environment = Map.of();
    private List<Path> installed = List.of();
    private @Nullable Shared shared;

    static {
        registerAsParallelCapable();
    }

    HBaseClassLoader(ClassLoader parent) {
        super(parent);
    }

    /** On the client, takes the variables that name the installation. No file is looked at until HBase is used. */
    public synchronized void findThrough(Map<String, String> variables) {
        environment = variables;
    }

    /** On a cluster, takes copies of the client's {@link #installedJars}. */
    public synchronized void useJars(List<Path> jars) {
        installed = jars;
    }

    /** The jars that were taken from HBASE_HOME. There are none until HBase is used. */
    public synchronized List<Path> installedJars() {
        return installed;
    }

    synchronized void add(Path jar) {
        registered.add(jar);
        if (shared != null) {
            shared.add(jar);
        }
    }

    synchronized void close() {
        try {
            if (shared != null) {
                shared.close();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        boolean ours = isOurs(name);
        if (!(ours || name.startsWith(HBASE) || name.startsWith("org.apache.hbase.")) || onClassPath(CLIENT)) {
            return getParent().loadClass(name);
        }
        if (ours && !shared().holds(CLIENT)) {
            String home = environment.getOrDefault("HBASE_HOME", "");
            throw Diagnostic.error(name.substring(PACKAGE.length() + 1) + " needs HBase's client jars", null)
                    .because(Diagnostic.Cause.ABSENT_FILE)
                    .withLabel("set HBASE_HOME to an installation of HBase 2, or REGISTER its jars before this line")
                    .withNote(home.isEmpty() ? "HBASE_HOME is not set" : "'" + home + "/lib' has no hbase-client jar")
                    .exception(new ClassNotFoundException(CLIENT));
        }
        return shared().loadClass(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return isHBaseResource(name) ? shared().findResource(name) : null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return isHBaseResource(name) ? shared().findResources(name) : Collections.emptyEnumeration();
    }

    private static boolean isHBaseResource(String name) {
        return name.startsWith("hbase-") || name.startsWith("META-INF/services/" + HBASE);
    }

    private boolean isOurs(String name) {
        return name.startsWith(PACKAGE) && onClassPath(name);
    }

    private boolean onClassPath(String className) {
        return getParent().getResource(fileOf(className)) != null;
    }

    private static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    private synchronized Shared shared() {
        if (shared == null) {
            String home = environment.getOrDefault("HBASE_HOME", "");
            String conf = environment.getOrDefault("HBASE_CONF_DIR", "");
            if (!home.isEmpty() && !onClassPath(CLIENT)) {
                installed = Stream.of("lib", "lib/client-facing-thirdparty")
                        .map(folder -> new File(home, folder).listFiles((in, name) -> name.matches(CLIENT_JARS)))
                        .filter(Objects::nonNull)
                        .flatMap(Arrays::stream)
                        .map(jar -> jar.toPath().toAbsolutePath())
                        .sorted()
                        .toList();
            }
            shared = new Shared();
            if (!(conf + home).isEmpty()) {
                shared.add(conf.isEmpty() ? Path.of(home, "conf") : Path.of(conf));
            }
            installed.forEach(shared::add);
            registered.forEach(shared::add);
        }
        return shared;
    }

    private final class Shared extends JarClassLoader {
        static {
            registerAsParallelCapable();
        }

        Shared() {
            super(List.of(), HBaseClassLoader.this.getParent());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!isOurs(name)) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded == null ? copy(name) : loaded;
            }
        }

        private Class<?> copy(String name) throws ClassNotFoundException {
            try (InputStream file = getParent().getResourceAsStream(fileOf(name))) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length, Shared.class.getProtectionDomain());
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
    }
}
