package trotter.formats.avro;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.AvroTypeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.language.source.Diagnostic;

/** Reads and copies Avro schemas. A file that a script names for one is local, or in the file system of the data. */
final class AvroSchemas {
    private AvroSchemas() {}

    /** Defaults are not checked, since older versions of Avro accepted any. */
    static Schema parse(String json, String origin) {
        try {
            return new Schema.Parser().setValidateDefaults(false).parse(json);
        } catch (RuntimeException invalid) {
            throw Diagnostic.error(origin + " is not a valid Avro schema", null)
                    .withNote(String.valueOf(invalid.getMessage())
                            .lines()
                            .findFirst()
                            .orElse(""))
                    .exception();
        }
    }

    /** The schema in a file of JSON. */
    static Schema inJsonFile(String written, Place data) {
        DataFile file = find(written, data);
        try (InputStream in = file.stream(0)) {
            return parse(new String(in.readAllBytes(), StandardCharsets.UTF_8), "'" + file + "'");
        } catch (IOException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    /** The schema of an Avro file, or of the last one in a folder. */
    static Schema ofExample(String written, Place data) {
        DataFile file = find(written, data);
        try {
            return of(file);
        } catch (IOException | AvroRuntimeException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    static Schema of(DataFile file) throws IOException {
        try (InputStream in = file.stream(0)) {
            return new DataFileStream<>(in, new GenericDatumReader<>()).getSchema();
        }
    }

    /** The same encoding, with dates, timestamps and decimals as the plain numbers and bytes that hold them. */
    static Schema withoutLogicalTypes(Schema schema) {
        return new Schema.Parser(NameValidator.NO_VALIDATION)
                .setValidateDefaults(false)
                .parse(schema.toString().replace("\"logicalType\":", "\"ignoredLogicalType\":"));
    }

    /** A field for another record. A default that does not fit its type, such as null for a string, is left out. */
    static Schema.Field copy(Schema.Field field) {
        try {
            return new Schema.Field(field, field.schema());
        } catch (AvroTypeException invalidDefault) {
            Schema.Field plain = new Schema.Field(field.name(), field.schema());
            field.aliases().forEach(plain::addAlias);
            return plain;
        }
    }

    private static DataFile find(String written, Place data) {
        Place place = locate(written, data);
        FileSystem.Entry entry = place.find();
        try {
            while (entry != null && entry.folder()) {
                entry = place.fileSystem().list(place.path(), name -> !name.matches("[._].*")).stream()
                        .max(Comparator.comparing(FileSystem.Entry::path))
                        .orElse(null);
                place = entry == null ? place : place.resolve(entry.path());
            }
        } catch (IOException failure) {
            throw place.cannot("read", failure);
        }
        if (entry == null) {
            throw Diagnostic.error("there is no file '" + place + "' to take the Avro schema from", null)
                    .exception();
        }
        return new DataFile(place, entry.bytes());
    }

    private static Place locate(String written, Place data) {
        if (written.startsWith("file:/")) {
            return new FileSystems(List.of()).resolve(written, "/");
        }
        String path = written;
        int colon = written.indexOf(":/");
        if (colon > 0) {
            URI root = URI.create(data.fileSystem().uri("/"));
            path = written.substring(colon + 1);
            String host = root.getAuthority() == null ? "" : "//" + root.getAuthority();
            path = path.startsWith(host + "/") ? path.substring(host.length()) : path;
            if (!written.substring(0, colon).equals(root.getScheme())
                    || (path.startsWith("//") && !path.startsWith("///"))) {
                throw Diagnostic.error("the Avro schema '" + written + "' is not in the file system of the data", null)
                        .withLabel("copy it there, or give the schema itself as an argument")
                        .exception();
            }
        }
        return data.resolve(data.workingFolder()).resolve(path);
    }
}
