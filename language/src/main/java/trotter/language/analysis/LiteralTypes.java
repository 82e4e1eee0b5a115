package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** The types of literals. */
final class LiteralTypes {
    private LiteralTypes() {}

    static Type typeOf(@Nullable Object value, Span span) {
        if (value instanceof Tuple tuple) {
            return new TupleType(schemaOf(tuple, span));
        }
        if (value instanceof Bag bag) {
            Schema rows = null;
            for (Tuple row : bag) {
                rows = rows == null ? schemaOf(row, span) : widen(rows, schemaOf(row, span), span);
            }
            return rows == null ? new BagType(Schema.UNKNOWN, null, true) : new BagType(rows);
        }
        return Type.of(Values.kindOf(value));
    }

    private static Schema schemaOf(Tuple tuple, Span span) {
        List<Field> fields = new ArrayList<>();
        for (Object field : tuple.fields()) {
            fields.add(new Field(null, typeOf(field, span)));
        }
        return fields.isEmpty() ? Schema.UNKNOWN : Schema.of(fields);
    }

    /** Only the declared types widen: as in Apache Pig, the values stay as written. */
    private static Schema widen(Schema earlier, Schema row, Span span) {
        if (earlier.size() != row.size() || !row.known()) {
            return Schema.UNKNOWN;
        }
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            fields.add(new Field(null, widen(earlier.typeAt(i), row.typeAt(i), span)));
        }
        return Schema.of(fields);
    }

    private static Type widen(Type earlier, Type type, Span span) {
        if (earlier instanceof TupleType first && type instanceof TupleType second) {
            return new TupleType(widen(first.schema(), second.schema(), span));
        }
        if (earlier instanceof BagType first && type instanceof BagType second) {
            return new BagType(widen(first.schema(), second.schema(), span));
        }
        Type common = Types.common(earlier, type);
        if (common == null) {
            throw Diagnostic.error(
                            "the rows of this bag mix " + earlier.kind() + " and " + type.kind() + " in one field",
                            span)
                    .withLabel("give each field one type")
                    .exception();
        }
        return common;
    }
}
