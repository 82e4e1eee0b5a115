package trotter.formats.file;

import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Refuses the folders of tables that keep a log of which files are current. Such a folder also holds rows that were
 * deleted, replaced or never committed.
 */
public final class TableFolders {
    private TableFolders() {}

    /** Looks once at each folder around the files. Leave out those that a location names one by one. */
    public static void refuse(Collection<Place> files) {
        Set<String> seen = new HashSet<>();
        for (Place file : files) {
            Place inner = file;
            while (mayHoldData(inner.name()) && seen.add(inner.parent().path())) {
                inner = inner.parent();
                check(inner);
            }
        }
    }

    /** No table keeps its rows under a hidden name or beside Iceberg's log, so a script may read what is there. */
    private static boolean mayHoldData(String name) {
        return !name.startsWith(".") && (!name.startsWith("_") || name.contains("=")) && !name.equals("metadata");
    }

    private static void check(Place folder) {
        if (folder.name().contains("delta_") && folder.name().matches("(delete_)?delta_\\d{7}_\\d{7}(_v?\\d+)*")) {
            throw refusal(folder.parent(), "a transactional Hive", folder.name());
        }
        if (has(folder, "_delta_log")) {
            throw refusal(folder, "a Delta", "_delta_log");
        }
        // Skip partition folders. They are never a table's root, and each lookup may be a request to an object store.
        if (folder.name().contains("=")) {
            return;
        }
        if (!folder.isLocal() && has(folder, Uploads.INCOMPLETE)) {
            throw Uploads.incomplete(folder);
        }
        if (has(folder, ".hoodie")) {
            throw refusal(folder, "a Hudi", ".hoodie");
        }
        if (hasIcebergMetadata(folder.resolve("metadata"))) {
            throw refusal(folder, "an Iceberg", "metadata");
        }
    }

    private static boolean has(Place folder, String name) {
        try {
            return folder.fileSystem().find(folder.resolve(name).path()) != null;
        } catch (IOException unreadable) {
            // A user may be allowed to read the input and nothing above it.
            return false;
        }
    }

    private static boolean hasIcebergMetadata(Place metadata) {
        try {
            return metadata.fileSystem().names(metadata.path()).stream()
                    .anyMatch(name -> name.matches("v?\\d+(-[^.]+)?(\\.gz)?\\.metadata\\.json(\\.gz)?"));
        } catch (IOException absentOrUnreadable) {
            return false;
        }
    }

    private static ScriptException refusal(Place table, String kind, String sign) {
        return Diagnostic.error(
                        "'" + table + "' is " + kind + " table, which cannot be read as a folder of files", null)
                .withLabel("export the table to plain files with a program that reads its log")
                .withNote("it has '" + sign + "', so its files may hold rows that were deleted or replaced")
                .withNote("to read some files as they are, name each in a comma list")
                .exception();
    }
}
