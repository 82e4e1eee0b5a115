package trotter.compat.code;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/**
 * Loads the registered jars. They come before our own libraries, whose versions are not Apache Pig's, except for the
 * classes that pass between users' code and the engine.
 */
class JarClassLoader extends URLClassLoader {
    static final String NAME = "registered";

    private static final List<String> SHARED = List.of(
            "java.",
            "javax.",
            "org.w3c.",
            "org.xml.",
            "org.apache.pig.",
            "org.apache.hadoop.",
            "org.apache.hbase.",
            "org.joda.time.",
            "org.apache.commons.logging.",
            "org.apache.log4j.",
            "org.slf4j.",
            "org.python.",
            "trotter.");

    static {
        registerAsParallelCapable();
        JdkPackages.openUsual();
    }

    JarClassLoader(List<Path> jars, ClassLoader parent) {
        super(NAME, new URL[0], parent);
        jars.forEach(this::add);
    }

    void add(Path jar) {
        try {
            addURL(jar.toUri().toURL());
        } catch (MalformedURLException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            return isShared(name) || !holds(name) ? super.loadClass(name, resolve) : findClass(name);
        }
    }

    boolean holds(String className) {
        return findResource(className.replace('.', '/') + ".class") != null;
    }

    private static boolean isShared(String name) {
        // Hive is not part of Hadoop. Our ORC and a Spark installation hold some of its classes, in other versions.
        if (name.startsWith("org.apache.hadoop.hive.")) {
            return false;
        }
        for (String prefix : SHARED) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
