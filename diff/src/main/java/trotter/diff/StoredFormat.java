package trotter.diff;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import trotter.formats.text.FileSignatures;
import trotter.language.catalog.FunctionSpec;

/** The formats that the built-in storers write. */
public enum StoredFormat {
    // The loaders of text formats infer types, and skip what they take for titles or unknown members. A comparison
    // may leave nothing out, so it reads lines.
    TEXT("TextLoader"),
    CSV("TextLoader"),
    JSON("TextLoader"),
    AVRO("AvroStorage"),
    PARQUET("ParquetLoader"),
    ORC("OrcStorage"),
    BINARY("BinStorage");

    private final String loader;

    StoredFormat(String loader) {
        this.loader = loader;
    }

    /**
     * Goes by a file's first bytes, read as ISO 8859-1, and for CSV by its name. Whatever is in doubt is text, in which
     * every character counts.
     */
    static StoredFormat of(String start, String path) {
        FileSignatures.Binary binary = FileSignatures.binaryOf(start);
        if (binary != null) {
            return switch (binary) {
                case AVRO -> AVRO;
                case PARQUET -> PARQUET;
                case ORC -> ORC;
                case BIN_STORAGE -> BINARY;
            };
        } else if (Pattern.compile("(?i)\\.csv(\\.\\w+)?(/part-[^/]*)?$")
                .matcher(path)
                .find()) {
            return CSV;
        }
        return start.matches("(?s)(\u00EF\u00BB\u00BF)?\\{ *\"[^\"\t\n]*\" *:.*") ? JSON : TEXT;
    }

    /** Without the keys of partition folders, since a row's folder is compared in every format. */
    FunctionSpec loader() {
        return new FunctionSpec(loader, List.of("-nopartitions"));
    }

    boolean isDelimited() {
        return this == TEXT || this == CSV;
    }

    boolean isLines() {
        return isDelimited() || this == JSON;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
