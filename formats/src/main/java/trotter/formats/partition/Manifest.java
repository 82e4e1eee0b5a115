package trotter.formats.partition;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import trotter.formats.file.DataFile;
import trotter.formats.format.Destination;
import trotter.formats.schema.SchemaJson;
import trotter.language.type.Schema;

/**
 * The hidden file in which PARTITION BY keeps what the folders' names cannot tell. Its first line is the number of part
 * files and their total size, and the rest is the keys' schema in the form of {@code .pig_schema}.
 */
record Manifest(String parts, Schema keys) {
    static final String NAME = ".pig_partitions";
    static final Manifest NONE = new Manifest("", Schema.UNKNOWN);

    static Manifest of(Collection<Long> sizes, Schema keys) {
        return new Manifest(
                sizes.size() + " " + sizes.stream().mapToLong(Long::longValue).sum(), keys);
    }

    /** Whether these files are just those that the STORE wrote. */
    boolean lists(List<DataFile> files) {
        return equals(of(files.stream().map(DataFile::bytes).toList(), keys));
    }

    static Manifest read(DataFile file) {
        try (InputStream in = new BufferedInputStream(file.stream(0))) {
            StringBuilder parts = new StringBuilder();
            for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
                parts.append((char) next);
            }
            return new Manifest(parts.toString(), SchemaJson.read(in));
        } catch (JsonProcessingException damage) {
            throw file.corrupt("a list of partition keys", "without it, their types are inferred", damage);
        } catch (IOException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    void write(Destination destination) throws IOException {
        try (OutputStream out = destination.create(NAME)) {
            out.write((parts + "\n").getBytes(StandardCharsets.UTF_8));
            SchemaJson.write(keys, out);
        }
    }
}
