package trotter.language.type;

/** A row within a row. */
public record TupleType(Schema schema) implements Type {
    @Override
    public Kind kind() {
        return Kind.TUPLE;
    }

    @Override
    public Schema inner() {
        return schema;
    }

    @Override
    public String toString() {
        return "(" + schema.fieldList() + ")";
    }
}
