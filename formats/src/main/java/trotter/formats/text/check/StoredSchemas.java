package trotter.formats.text.check;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Place;
import trotter.formats.format.LoadSchemas;
import trotter.formats.schema.SchemaFile;
import trotter.formats.text.DataErrors;
import trotter.formats.text.FieldsRead;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/**
 * The {@code .pig_schema} files of one LOAD, where they disagree.
 *
 * @param first the schema that the LOAD goes by, which is in the file {@code origin}
 * @param others each schema that differs from it, by the URI of its folder
 */
public record StoredSchemas(Schema first, String origin, Map<String, Schema> others) implements Serializable {
    /**
     * Null if all agree.
     *
     * @param chosen the schema file that named the fields, if one did
     */
    public static @Nullable StoredSchemas of(List<DataFile> files, @Nullable DataFile chosen) {
        Set<Place> folders = new LinkedHashSet<>();
        for (int i = 0; files.size() > 1 && i < files.size(); i++) {
            folders.add(files.get(i).place().parent());
        }
        if (folders.size() < 2) {
            return null;
        }
        StoredSchemas found = chosen == null ? null : startingWith(chosen);
        for (Place folder : folders) {
            Place place = folder.resolve(SchemaFile.NAME);
            FileSystem.Entry entry = place.find();
            if (entry != null) {
                DataFile file = new DataFile(place, entry.bytes());
                found = found == null ? startingWith(file) : found;
                Schema own = SchemaFile.read(file);
                if (!own.equals(found.first)) {
                    found.others.put(folder.uri(), own);
                }
            }
        }
        return found == null || found.others.isEmpty() ? null : found;
    }

    private static StoredSchemas startingWith(DataFile file) {
        return new StoredSchemas(SchemaFile.read(file), file.toString(), new HashMap<>());
    }

    /** Reports a file that has another field, or one of a type that does not fit, in a column that the script reads. */
    public void check(DataFile file, FieldsRead read, DataErrors errors) {
        Schema own = others.get(file.place().parent().uri());
        for (int i = 0; own != null && i < first.size(); i++) {
            int column = i;
            Type loaded = read.schema().typeAt(i + read.tags());
            if (read.includes(i)
                    && (Header.differs(names(first), names(own), i)
                            || (loaded.kind() == first.typeAt(i).kind()
                                    && i < own.size()
                                    && !fits(own.typeAt(i), loaded)))) {
                errors.report(
                        Check.DELIMITER,
                        "other schema",
                        1,
                        () -> new DataErrors.Event(
                                "'" + file.place().parent().resolve(SchemaFile.NAME) + "' and '" + origin
                                        + "' disagree about the column that '" + read.name(column) + "' is read from",
                                0,
                                "stored as " + own + ", not as " + first,
                                "LOAD each layout by itself, and join them with UNION ONSCHEMA"));
                return;
            }
        }
    }

    /** The names without the prefixes that a JOIN or FLATTEN gave them, unless they need those to differ. */
    private static List<String> names(Schema schema) {
        List<String> whole = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            whole.add(LoadSchemas.nameAt(schema, i));
        }
        List<String> bare =
                whole.stream().map(name -> name.replaceAll(".*::", "")).toList();
        return Set.copyOf(bare).size() == bare.size() ? bare : whole;
    }

    private static boolean fits(Type stored, Type loaded) {
        Kind from = stored.kind();
        Kind to = loaded.kind();
        if (from != to) {
            return to == Kind.CHARARRAY
                    || to == Kind.BYTEARRAY
                    || from == Kind.BYTEARRAY
                    || (from.isNumber() && to.isNumber() && Kind.wider(from, to) == to);
        }
        Schema given = stored.inner();
        Schema wanted = loaded.inner();
        for (int i = 0; i < Math.min(given.size(), wanted.size()); i++) {
            if (Header.differs(names(wanted), names(given), i) || !fits(given.typeAt(i), wanted.typeAt(i))) {
                return false;
            }
        }
        return true;
    }
}
