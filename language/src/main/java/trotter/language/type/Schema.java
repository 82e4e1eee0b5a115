package trotter.language.type;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The fields of a relation, a tuple or a bag's rows. Where they are not known, rows vary in width.
 *
 * @param caster reads the fields of a schema that is not known
 */
public record Schema(boolean known, List<Field> fields, Caster caster) implements Serializable {
    public static final Schema UNKNOWN = unknown(Caster.TEXT);

    /** The schema of a relation that analysis could not work out. Unlike {@link #UNKNOWN}, it may really name its fields. */
    public static final Schema UNRESOLVED = unknown(Caster.UNRESOLVED);

    public static Schema of(List<Field> fields) {
        return new Schema(true, List.copyOf(fields), Caster.TEXT);
    }

    public static Schema unknown(Caster caster) {
        return new Schema(false, List.of(), caster);
    }

    public int size() {
        return fields.size();
    }

    /** The type at a position: bytearray where no field is declared. */
    public Type typeAt(int index) {
        return index < fields.size() ? fields.get(index).type() : new ByteArrayType(caster);
    }

    String fieldList() {
        return fields.stream().map(Field::toString).collect(Collectors.joining(","));
    }

    /** As DESCRIBE prints it. */
    @Override
    public String toString() {
        return "{" + fieldList() + "}";
    }
}
