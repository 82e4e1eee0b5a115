package trotter.language.type;

import org.jspecify.annotations.Nullable;

/**
 * A collection of rows.
 *
 * @param tupleName the name in {@code {name: (...)}}, which only DESCRIBE shows
 * @param bare whether not even the tuple is declared, so that DESCRIBE prints {@code {}}
 */
public record BagType(Schema schema, @Nullable String tupleName, boolean bare) implements Type {
    public BagType(Schema schema) {
        this(schema, null, false);
    }

    @Override
    public Kind kind() {
        return Kind.BAG;
    }

    @Override
    public Schema inner() {
        return schema;
    }

    @Override
    public String toString() {
        return bare ? "{}" : "{" + new Field(tupleName, new TupleType(schema)) + "}";
    }
}
