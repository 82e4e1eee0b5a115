package trotter.formats.typed;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * Refuses the folders of tables that keep a log of which files are current. Such a folder also holds rows that were
 * deleted, replaced or never committed.
 */
final class TableFolders {
    private TableFolders() {}

    /** Looks once at each folder around the files. A file that the location names by itself is taken as it is. */
    static void refuse(InputFiles input, List<DataFile> files) {
        Set<String> seen = new HashSet<>();
        for (DataFile file : files) {
            if (input.names(file)) {
                continue;
            }
            // No table keeps data under a hidden name, so what lies there is not part of one further up.
            Place inner = file.place();
            while (!isHidden(inner.name()) && seen.add(inner.parent().path())) {
                inner = inner.parent();
                check(inner);
            }
        }
    }

    private static boolean isHidden(String name) {
        return (name.startsWith("_") && !name.contains("=")) || name.startsWith(".");
    }

    private static void check(Place folder) {
        if (folder.name().matches("(delete_)?delta_\\d{7}_\\d{7}(_v?\\d+)*")) {
            throw refusal(folder.parent(), "a transactional Hive", folder.name());
        }
        if (has(folder, "_delta_log")) {
            throw refusal(folder, "a Delta", "_delta_log");
        }
        // Each look is a request to an object store, and most folders are partitions.
        if (folder.name().contains("=")) {
            return;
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
