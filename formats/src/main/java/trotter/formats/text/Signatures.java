package trotter.formats.text;

import org.jspecify.annotations.Nullable;

/** Knows by their first bytes the files that people load as text by mistake. */
final class Signatures {
    private Signatures() {}

    /** What to do about a file that starts with these bytes, read as ISO 8859-1, or null if it may be text. */
    static @Nullable String fixFor(String start) {
        String encoding = null;
        if (start.startsWith("\u00FF\u00FE\0\0") || start.startsWith("\0\0\u00FE\u00FF")) {
            encoding = "UTF-32";
        } else if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
            encoding = "UTF-16";
        } else if (start.length() == 8 && (zerosAt(start, 0) || zerosAt(start, 1))) {
            encoding = zerosAt(start, 0) ? "UTF-16BE" : "UTF-16LE";
        }
        if (encoding != null) {
            return "it starts as " + encoding + " does: SET pig.text.encoding '" + encoding + "';";
        } else if (start.startsWith("\u001F\u008B\b")) {
            return "it is compressed with gzip: give it a name that ends in .gz";
        } else if (start.startsWith("BZh") && start.startsWith("1AY&", 4)) {
            return "it is compressed with bzip2: give it a name that ends in .bz2";
        } else if (start.startsWith("(\u00B5/\u00FD")) {
            return "it is compressed with zstd: give it a name that ends in .zst";
        } else if (start.startsWith("\u0089LZO\0")) {
            return "it is compressed with LZO: unpack it with lzop, or load it with a loader that reads LZO";
        } else if (start.startsWith("SEQ\6")) {
            return "it is a SequenceFile: REGISTER piggybank.jar and load it with its SequenceFileLoader";
        } else if (start.startsWith("PK\3\4") || start.startsWith("\u00FD7zXZ")) {
            return "it is an archive or a spreadsheet: unpack it, or save it as CSV";
        } else if (start.startsWith("PAR1\25")) {
            return "it is Parquet: load it USING ParquetLoader()";
        } else if (start.startsWith("ORC") && start.matches("(?s).*[\\x00\\x02-\\x08].*")) {
            return "it is ORC: load it USING OrcStorage()";
        } else if (start.startsWith("Obj\1")) {
            return "it is Avro: load it USING AvroStorage()";
        }
        return start.startsWith("\1\2\3n") ? "it was written by BinStorage: load it USING BinStorage()" : null;
    }

    /** Whether every other character is zero and the rest are printable. */
    private static boolean zerosAt(String start, int parity) {
        for (int i = 0; i < start.length(); i++) {
            if (i % 2 == parity ? start.charAt(i) != 0 : start.charAt(i) < ' ' || start.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
