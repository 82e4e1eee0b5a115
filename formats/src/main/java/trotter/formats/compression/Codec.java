package trotter.formats.compression;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The compression formats of text files. Each one's library is loaded when it is first used. */
public enum Codec {
    GZIP(".gz", "GzipCodec", 400 << 10),
    BZIP2(".bz2", "BZip2Codec", 9 << 20),
    DEFLATE(".deflate", "DefaultCodec", 0),
    ZSTD(".zst", "ZStandardCodec", 4 << 20),
    SNAPPY(".snappy", "SnappyCodec", 700 << 10),
    LZ4(".lz4", "Lz4Codec", 700 << 10),
    BROTLI(".br", "BrotliCodec", 0);

    private final String extension;
    private final String hadoopClass;
    private final int compressorBytes;

    Codec(String extension, String hadoopClass, int compressorBytes) {
        this.extension = extension;
        this.hadoopClass = hadoopClass;
        this.compressorBytes = compressorBytes;
    }

    /** The codec that a folder's extension asks for, if any. One that ends in {@code .br} may be named after Brazil. */
    public static @Nullable Codec ofFolder(String name) {
        Codec codec = ofName(name);
        return codec == BROTLI ? null : codec;
    }

    /** The codec that a file's extension asks for, if any. */
    public static @Nullable Codec ofName(String name) {
        for (Codec codec : values()) {
            if (name.endsWith(codec.extension)) {
                return codec;
            }
        }
        return name.endsWith(".bz") ? BZIP2 : null;
    }

    /** The simple name of Hadoop's class for it. */
    public String hadoopClass() {
        return hadoopClass;
    }

    /** The codec for a folder's parts: by Pig's properties, else by its extension, else by Hadoop's properties. */
    public static @Nullable Codec ofOutput(String folderName, Settings settings) {
        if (settings.flag(Setting.COMPRESSION_ENABLED)) {
            return named(Setting.COMPRESSION_CODEC, settings);
        }
        Codec byName = ofFolder(folderName);
        return byName != null ? byName : ofHadoop(settings);
    }

    /** The codec that Hadoop's properties ask for, if any. */
    public static @Nullable Codec ofHadoop(Settings settings) {
        if (!settings.flag(Setting.HADOOP_COMPRESSION) && !settings.flag(Setting.OLD_HADOOP_COMPRESSION)) {
            return null;
        } else if (!settings.text(Setting.HADOOP_CODEC).isEmpty()) {
            return named(Setting.HADOOP_CODEC, settings);
        }
        return settings.text(Setting.OLD_HADOOP_CODEC).isEmpty() ? DEFLATE : named(Setting.OLD_HADOOP_CODEC, settings);
    }

    private static Codec named(Setting setting, Settings settings) {
        String written = settings.text(setting).strip();
        String name = written.substring(written.lastIndexOf('.') + 1);
        for (Codec codec : values()) {
            if (name.equalsIgnoreCase(codec.hadoopClass) || name.equalsIgnoreCase(codec.name())) {
                return codec;
            }
        }
        if (name.equals("DeflateCodec")) {
            return DEFLATE;
        }
        ScriptException error = settings.invalid(
                setting, "gzip, bzip2, deflate, zstd, snappy, lz4 or brotli, or Hadoop's class for one of them");
        throw name.endsWith("Codec")
                ? error.diagnostics()
                        .get(0)
                        .because(Diagnostic.Cause.UNSUPPORTED)
                        .exception()
                : error;
    }

    public String extension() {
        return extension;
    }

    /** Reads a whole file. Damage of any kind is a {@code ScriptException} that names the file. */
    public InputStream decompress(DataFile file) throws IOException {
        return new DecompressingInputStream(file, this);
    }

    /** Reads a whole file, decompressed if its extension names a codec. */
    public static InputStream open(DataFile file) throws IOException {
        Codec codec = ofName(file.place().path());
        return codec == null ? file.stream(0) : codec.decompress(file);
    }

    /** About how much memory ending a compressed stream frees. It is none for deflate and Brotli, of which many programs read only one stream. */
    public int compressorBytes() {
        return compressorBytes;
    }

    /** Closing the result completes the stream and leaves the file open, so that another stream can follow. */
    public OutputStream compress(OutputStream file) throws IOException {
        return CodecStreams.compress(this, file);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
