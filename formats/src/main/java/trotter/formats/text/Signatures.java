package trotter.formats.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows by their first bytes the files that people load as text by mistake. */
final class Signatures {
    /** As many as a tar archive's first header. */
    static final int BYTES = 512;

    private static final int TAR_CHECKSUM = 148;
    private static final List<String> ARCHIVES = List.of(
            "PK\3\4",
            "PK\5\6",
            "\u00FD7zXZ",
            "7z\u00BC\u00AF",
            "Rar!\32\7",
            "!<arch>\n",
            "\37\u009D",
            "\u00D0\u00CF\21\u00E0");

    private Signatures() {}

    /** The encoding that a file's first bytes show, read as ISO 8859-1, or null if they show none. */
    static @Nullable String encodingOf(String start) {
        if (start.startsWith("\u00EF\u00BB\u00BF")) {
            return "UTF-8";
        } else if (start.startsWith("\u00FF\u00FE\0\0") || start.startsWith("\0\0\u00FE\u00FF")) {
            return "UTF-32";
        } else if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
            return "UTF-16";
        } else if (start.length() >= 8 && (zerosAt(start, 0) || zerosAt(start, 1))) {
            return zerosAt(start, 0) ? "UTF-16BE" : "UTF-16LE";
        }
        return null;
    }

    /** What to do about a file that starts with these bytes, read as ISO 8859-1, or null if it may be text. */
    static @Nullable String fixFor(String start) {
        if (isTar(start) || isCpio(start)) {
            return "it is a " + (isTar(start) ? "tar" : "cpio") + " archive: unpack it, and load the files in it";
        } else if (start.startsWith("\u001F\u008B\b")) {
            return "it is compressed with gzip: give it a name that ends in .gz or, if it is a tar archive, unpack it";
        } else if (start.startsWith("BZh") && start.startsWith("1AY&", 4)) {
            return "it is compressed with bzip2: give it a name that ends in .bz2";
        } else if (start.startsWith("(\u00B5/\u00FD")) {
            return "it is compressed with zstd: give it a name that ends in .zst";
        } else if (start.startsWith("\4\"M\30")) {
            return "it is compressed with LZ4: give it a name that ends in .lz4";
        } else if (start.startsWith("\u00FF\6\0\0sNaP")) {
            return "it is compressed with Snappy: give it a name that ends in .snappy";
        } else if (start.startsWith("\u0089LZO\0")) {
            return "it is compressed with LZO: unpack it with lzop, or load it with a loader that reads LZO";
        } else if (start.startsWith("SEQ\6")) {
            return "it is a SequenceFile: REGISTER piggybank.jar and load it with its SequenceFileLoader";
        } else if (isArchive(start)) {
            return "it is an archive or a spreadsheet: unpack it, or save it as CSV";
        } else if (start.startsWith("PAR1\25")) {
            return "it is Parquet: load it USING ParquetLoader()";
        } else if (start.startsWith("ORC") && start.matches("(?s).{3,7}[\\x00\\x02-\\x08].*")) {
            return "it is ORC: load it USING OrcStorage()";
        } else if (start.startsWith("Obj\1")) {
            return "it is Avro: load it USING AvroStorage()";
        }
        return start.startsWith("\1\2\3n") ? "it was written by BinStorage: load it USING BinStorage()" : null;
    }

    private static boolean isArchive(String start) {
        for (String magic : ARCHIVES) {
            if (start.startsWith(magic)) {
                return true;
            }
        }
        return false;
    }

    /** The oldest tar format has no magic word, but every one has the sum of its header's bytes, in octal. */
    private static boolean isTar(String start) {
        if (start.length() < BYTES || start.indexOf(0) < 0) {
            return false;
        }
        int sum = 0;
        for (int i = 0; i < BYTES; i++) {
            sum += i >= TAR_CHECKSUM && i < TAR_CHECKSUM + 8 ? ' ' : start.charAt(i);
        }
        return start.substring(TAR_CHECKSUM, TAR_CHECKSUM + 8)
                .matches("[ 0]*" + Integer.toOctalString(sum) + "[ \\x00]+");
    }

    private static boolean isCpio(String start) {
        return start.startsWith("07070") && start.matches("(?s)07070[127]\\p{XDigit}{70}.*\\x00.*");
    }

    /** Whether every other one of the first characters is zero and the rest are printable. */
    private static boolean zerosAt(String start, int parity) {
        for (int i = 0; i < 8; i++) {
            if (i % 2 == parity ? start.charAt(i) != 0 : start.charAt(i) < ' ' || start.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
