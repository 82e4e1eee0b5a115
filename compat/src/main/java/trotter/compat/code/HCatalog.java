package trotter.compat.code;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;

/** The names by which scripts call Hive's own loader and storer, and advice for their usual failures. */
public final class HCatalog {
    public static final String LOADER = "org.apache.hive.hcatalog.pig.HCatLoader";

    private static final String PACKAGE = "org.apache.hive.hcatalog.pig.";

    /** Hive dropped this package in its version 0.14. */
    private static final String OLD_PACKAGE = "org.apache.hcatalog.pig.";

    private HCatalog() {}

    /** The class in today's Hive that a short, old or full name means; null for a name that is not HCatalog's. */
    static @Nullable String current(String name) {
        String simple = name.substring(name.lastIndexOf('.') + 1);
        return List.of("HCatLoader", "HCatStorer").contains(simple)
                        && List.of(simple, PACKAGE + simple, OLD_PACKAGE + simple)
                                .contains(name)
                ? PACKAGE + simple
                : null;
    }

    static @Nullable String advice(Throwable root) {
        return String.valueOf(root.getMessage()).startsWith("Could not connect to meta store")
                ? "start Hive's metastore, or correct hive.metastore.uris in hive-site.xml"
                : null;
    }

    /** Given no server's address, Hive tries to start a metastore in this JVM, and fails for want of the server's jars. */
    static boolean startedMetastore(Throwable root) {
        return Arrays.stream(root.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("newRetryingHMSHandler"));
    }

    static Diagnostic noMetastore(@Nullable Span span) {
        return Diagnostic.error("no metastore is named for Hive's tables", span)
                .because(Diagnostic.Cause.ABSENT_FILE)
                .withLabel("set HIVE_CONF_DIR to the folder of a hive-site.xml with hive.metastore.uris");
    }

    static ScriptException absent(String name) {
        return Diagnostic.error(name + " needs Hive's jars", null)
                .because(Diagnostic.Cause.ABSENT_FILE)
                .withLabel("run pig with -useHCatalog, and with HIVE_HOME set to Hive's folder")
                .exception(new ClassNotFoundException(name));
    }
}
