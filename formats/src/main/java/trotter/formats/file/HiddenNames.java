package trotter.formats.file;

import java.util.regex.Pattern;

/** The names that LOAD skips, which start with a dot or an underscore. */
public final class HiddenNames {
    private HiddenNames() {}

    static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }

    /** Whether it is that of a file in which Hadoop keeps the checksums of another. */
    public static boolean isChecksum(String name) {
        return name.startsWith(".") && name.endsWith(".crc");
    }

    /** Whether a hidden name could be that of data, and is not one that tools leave beside data. */
    static boolean looksLikeData(String name) {
        // Nearly every input folder has these names, so answer without compiling the patterns.
        if (name.equals("_SUCCESS") || name.startsWith(".pig_") || isChecksum(name)) {
            return false;
        }
        return name.contains("=")
                || (name.startsWith("_")
                        ? !Patterns.BOOKKEEPING.matcher(name).matches()
                        : Patterns.DATA_FILE.matcher(name).matches());
    }

    private static final class Patterns {
        /** Markers are written in capitals, as in {@code _DONE}. */
        static final Pattern BOOKKEEPING = Pattern.compile("_+(\\$folder\\$|[A-Z][A-Z_]*|(?i:"
                + "(.*[._-])?(metadata|staging|manifest|schema|index|masterindex|checkpoints?|version)(\\..*)?"
                + "|(logs?|delta_log|temporary|temp|tmp|attempts|started|committed|success|done|readme|partition|task_tmp|magic|pycache)"
                + "([._-].*)?))");

        /** macOS keeps a file's attributes in {@code ._NAME}, and editors lock it with {@code .#NAME}. */
        static final Pattern DATA_FILE =
                Pattern.compile("\\.[^_#].*\\.(csv|tsv|txt|log|jsonl?|xml|avro|orc|parquet|gz|bz2|zst)");
    }
}
