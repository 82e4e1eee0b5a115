package trotter.compat.code;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.zip.ZipFile;
import trotter.engine.task.TaskContext;
import trotter.language.setting.Setting;

/**
 * The class loaders of the registered jars. Apache Pig gives each task a JVM, so functions keep unguarded static state.
 * Here a task has a loader to itself instead, and waits if all are taken.
 */
final class ClassLoaderPool {
    /** The heap allowed for each class loader, since the classes in each may fill large static tables. */
    private static final long HEAP_PER_LOADER = 512L << 20;

    private static final List<String> NATIVE_ENDINGS = List.of(".so", ".dll", ".dylib", ".jnilib");

    private final HBaseClassLoader parent;
    private final List<Path> jars = new ArrayList<>();
    private final List<JarClassLoader> loaders = new ArrayList<>();
    private final Map<JarClassLoader, Thread> holders = new IdentityHashMap<>();
    private int searchedForNativeCode;
    private boolean oneCopy;

    ClassLoaderPool(HBaseClassLoader parent) {
        this.parent = parent;
        loaders.add(new JarClassLoader(jars, parent));
    }

    synchronized void add(Path jar) {
        if (!jars.contains(jar)) {
            jars.add(jar);
            parent.add(jar);
            loaders.forEach(loader -> loader.add(jar));
        }
    }

    synchronized void addFirst(Path jar) {
        close();
        jars.add(0, jar);
        searchedForNativeCode = 0;
        loaders.clear();
        loaders.add(new JarClassLoader(jars, parent));
    }

    synchronized List<Path> jars() {
        return List.copyOf(jars);
    }

    /** The loader that planning uses, and that tasks prefer. */
    synchronized ClassLoader first() {
        return loaders.get(0);
    }

    synchronized boolean holds(String className) {
        return loaders.get(0).holds(className);
    }

    /**
     * Makes tasks run users' code one at a time. A class that is not from a registered jar cannot be loaded again for
     * each task, so they would share its static state.
     */
    synchronized void useOneLoader() {
        oneCopy = true;
    }

    synchronized ClassLoader lease(TaskContext task) {
        int most = switch (task.settings().text(Setting.UDF_ISOLATION).toLowerCase(Locale.ROOT)) {
            case "worker" -> (int) Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_PER_LOADER);
            case "serial" -> 1;
            case "shared" -> 0;
            default -> throw task.settings().invalid(Setting.UDF_ISOLATION, "'worker', 'serial' or 'shared'");
        };
        if (most == 0) {
            return first();
        }
        for (JarClassLoader loader : loaders) {
            if (holders.get(loader) == Thread.currentThread()) {
                return loader;
            }
        }
        JarClassLoader loader = awaitFree(most);
        holders.put(loader, Thread.currentThread());
        task.resources().onClose(() -> release(loader));
        return loader;
    }

    synchronized void close() {
        for (JarClassLoader loader : loaders) {
            try {
                loader.close();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private JarClassLoader awaitFree(int most) {
        while (true) {
            for (int i = 0; i < most && (i == 0 || canCopy()); i++) {
                if (i == loaders.size()) {
                    loaders.add(new JarClassLoader(jars, parent));
                }
                Thread holder = holders.get(loaders.get(i));
                // A stopped job leaves behind a task that is stuck in a function, and that task never gives its loader
                // back.
                if (holder == null || holder.isInterrupted()) {
                    return loaders.get(i);
                }
            }
            try {
                // Waking shows that a task which waits for its turn is not stuck.
                wait(1000);
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }

    private synchronized void release(JarClassLoader loader) {
        holders.remove(loader, Thread.currentThread());
        notifyAll();
    }

    /** A native library can be loaded by only one loader. */
    private boolean canCopy() {
        for (; !oneCopy && searchedForNativeCode < jars.size(); searchedForNativeCode++) {
            Path jar = jars.get(searchedForNativeCode);
            // HBase's classes are loaded only once in any case.
            oneCopy = !String.valueOf(jar.getFileName()).startsWith("hbase-") && hasNativeCode(jar);
        }
        return !oneCopy;
    }

    private static boolean hasNativeCode(Path jar) {
        try (ZipFile entries = new ZipFile(jar.toFile())) {
            return entries.stream().anyMatch(entry -> NATIVE_ENDINGS.stream().anyMatch(entry.getName()::endsWith));
        } catch (IOException notArchive) {
            return false;
        }
    }
}
