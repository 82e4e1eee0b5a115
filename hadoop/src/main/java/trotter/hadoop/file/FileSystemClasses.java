package trotter.hadoop.file;

import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.VersionInfo;
import trotter.language.source.Diagnostic;

/** Finds the class that serves a scheme, or says which jar holds it. */
final class FileSystemClasses {
    private FileSystemClasses() {}

    /**
     * Makes the configuration able to load the scheme's class. Returns false if the scheme is unknown, and throws if
     * its jar is missing.
     */
    static boolean find(String scheme, Configuration configuration, Supplier<ClassLoader> registered) {
        if (loads(scheme, configuration)) {
            return true;
        }
        configuration.setClassLoader(registered.get());
        if (loads(scheme, configuration)) {
            return true;
        }
        if (scheme.equals("s3") || scheme.equals("s3n")) {
            throw Diagnostic.error("Hadoop no longer has a file system for '" + scheme + ":'", null)
                    .withLabel("write s3a:// instead")
                    .exception();
        }
        String name = configuration.get("fs." + scheme + ".impl");
        if (name == null) {
            return false;
        }
        throw Diagnostic.error("the file system for '" + scheme + ":' is not on the class path", null)
                .withLabel("REGISTER " + jars(scheme, name) + ", or add to PIG_CLASSPATH")
                .exception();
    }

    /** The jars that hold a scheme's class, in words for a message. */
    private static String jars(String scheme, String className) {
        String version = "-" + VersionInfo.getVersion() + ".jar";
        return switch (scheme) {
            case "s3a" -> "hadoop-aws" + version + " and the AWS SDK bundle that it needs";
            case "abfs", "abfss", "wasb", "wasbs" -> "hadoop-azure" + version + " and the jars that it needs";
            case "gs" -> "hadoop-gcp" + version;
            default -> "the jar that holds " + className;
        };
    }

    private static boolean loads(String scheme, Configuration configuration) {
        String name = configuration.getTrimmed("fs." + scheme + ".impl");
        try {
            // Load a named class directly: Hadoop remembers a class that it did not find, though a later REGISTER may
            // add it.
            return (name == null
                            ? FileSystem.getFileSystemClass(scheme, configuration)
                            : Class.forName(name, false, configuration.getClassLoader()))
                    != null;
        } catch (IOException | ClassNotFoundException | LinkageError missing) {
            return false;
        }
    }
}
