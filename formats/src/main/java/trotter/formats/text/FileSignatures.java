package trotter.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.formats.file.StandardStreams;
import trotter.language.source.ScriptException;

/** Recognises binary, compressed and UTF-16 files by their first bytes, to explain why they cannot be loaded as text. */
public final class FileSignatures {
    /** As many as a tar archive's first header. */
    static final int BYTES = 512;

    private static final int TAR_CHECKSUM = 148;
    private static final List<String> ARCHIVES = List.of(
            "PK\3\4",
            "PK\5\6",
            "\2!L\30",
            "\u00FD7zXZ",
            "7z\u00BC\u00AF",
            "Rar!\32\7",
            "!<arch>\n",
            "\37\u009D",
            "\u00D0\u00CF\21\u00E0");

    /** The built-in formats that are not text. */
    public enum Binary {
        PARQUET("it is Parquet: load it USING ParquetLoader()"),
        ORC("it is ORC: load it USING OrcStorage()"),
        AVRO("it is Avro: load it USING AvroStorage()"),
        BIN_STORAGE("it was written by BinStorage: load it USING BinStorage()");

        private final String fix;

        Binary(String fix) {
            this.fix = fix;
        }
    }

    private FileSignatures() {}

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

    /** What to do about a file whose content starts with these bytes, read as ISO 8859-1, or null if it may be text. */
    public static @Nullable String fixFor(String start, DataFile file) {
        Codec codec = codecOf(start);
        if (codec == null) {
            return fixForFormat(start);
        } else if (Codec.ofName(file.place().path()) != null) {
            return "it is compressed twice, the first time with " + codec + ": unpack it";
        }
        String inside = fixForFormat(decompressedStart(file, codec));
        String fix = StandardStreams.isInput(file)
                ? "unpack it in the pipe"
                : "give it a name that ends in " + codec.extension();
        return "it is compressed with " + codec + (inside != null ? ", and " + inside : ": " + fix);
    }

    private static String decompressedStart(DataFile file, Codec codec) {
        try (InputStream content = codec.decompress(file)) {
            return new String(content.readNBytes(BYTES), StandardCharsets.ISO_8859_1);
        } catch (IOException | ScriptException damaged) {
            // The damage is reported once the file has its extension.
            return "";
        }
    }

    private static @Nullable Codec codecOf(String start) {
        if (start.startsWith("\u001F\u008B\b")) {
            return Codec.GZIP;
        } else if (start.startsWith("BZh") && start.startsWith("1AY&", 4)) {
            return Codec.BZIP2;
        } else if (start.startsWith("x\u009C")) {
            return Codec.DEFLATE;
        } else if (start.startsWith("(\u00B5/\u00FD")) {
            return Codec.ZSTD;
        } else if (start.startsWith("\4\"M\30")) {
            return Codec.LZ4;
        } else if (start.startsWith("\u00FF\6\0\0sNaP")) {
            return Codec.SNAPPY;
        }
        return start.startsWith("\0") ? hadoopCodecOf(start) : null;
    }

    /**
     * Hadoop's Snappy and LZ4 files have no magic number. They start with a block's length before and after compression,
     * by default at most 256 KB. Snappy's data then repeats the first length, seven bits at a time.
     */
    private static @Nullable Codec hadoopCodecOf(String start) {
        if (!start.matches("(?s)(\\x00[\\x00-\\x04]..){2}[^\\x00]..+")) {
            return null;
        }
        int length = start.charAt(1) << 16 | start.charAt(2) << 8 | start.charAt(3);
        int repeated = 0;
        for (int i = 0; i < 3 && (i == 0 || start.charAt(7 + i) >= 0x80); i++) {
            repeated |= (start.charAt(8 + i) & 0x7F) << (7 * i);
        }
        return repeated == length ? Codec.SNAPPY : Codec.LZ4;
    }

    private static @Nullable String fixForFormat(String start) {
        if (isTar(start) || isCpio(start)) {
            return "it is a " + (isTar(start) ? "tar" : "cpio") + " archive: unpack it, and load the files in it";
        } else if (start.startsWith("\u0089LZO\0")) {
            return "it is compressed with LZO: unpack it with lzop, or load it with a loader that reads LZO";
        } else if (start.startsWith("SEQ\6")) {
            return "it is a SequenceFile: REGISTER piggybank.jar and load it with its SequenceFileLoader";
        } else if (isArchive(start)) {
            return "it is an archive or a spreadsheet: unpack it, or save it as CSV";
        }
        Binary binary = binaryOf(start);
        return binary == null ? null : binary.fix;
    }

    /** The built-in format that a file's first bytes show, read as ISO 8859-1, or null if they show none. */
    public static @Nullable Binary binaryOf(String start) {
        if (start.startsWith("PAR1\25")) {
            return Binary.PARQUET;
        } else if (start.startsWith("ORC") && start.matches("(?s).{3,7}[\\x00\\x02-\\x08].*")) {
            return Binary.ORC;
        } else if (start.startsWith("Obj\1")) {
            return Binary.AVRO;
        }
        return start.startsWith("\1\2\3n") ? Binary.BIN_STORAGE : null;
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
