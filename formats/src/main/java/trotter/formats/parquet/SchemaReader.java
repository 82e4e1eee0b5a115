package trotter.formats.parquet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.jspecify.annotations.Nullable;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Reads the schema in a footer, with the specification's rules for the lists and maps of older writers. */
final class SchemaReader {
    private static final int DEEPEST = 200;
    private final List<SchemaElement> elements;
    private final WriterInfo writer;
    private final BitSet onlyNulls;
    private final List<ParquetType.Leaf> leaves = new ArrayList<>();
    private final ParquetType.Struct root;
    private int next = 1;

    /** @param onlyNulls the columns whose declared types are to be ignored, since they have no values */
    SchemaReader(List<SchemaElement> elements, WriterInfo writer, BitSet onlyNulls) {
        this.elements = elements;
        this.writer = writer;
        this.onlyNulls = onlyNulls;
        root = struct(elements.get(0), 0, 0, 0);
    }

    List<ParquetType.Leaf> leaves() {
        return leaves;
    }

    Schema schema() {
        return root.type().schema();
    }

    List<ParquetType> fields() {
        return root.fields();
    }

    private ParquetType.Struct struct(SchemaElement group, int defined, int repeated, int depth) {
        if (depth > DEEPEST || (group.children() <= 0 && elements.size() > 1)) {
            throw new IllegalArgumentException("a group in its schema is empty or nested over " + DEEPEST + " deep");
        }
        List<ParquetType> shapes = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < group.children(); i++) {
            SchemaElement child = elements.get(next++);
            ParquetType shape = field(child, defined, repeated, depth + 1);
            shapes.add(shape);
            fields.add(new Field(child.name(), shape.type()));
        }
        return new ParquetType.Struct(shapes, defined, new TupleType(Schema.of(fields)));
    }

    private ParquetType field(SchemaElement element, int defined, int repeated, int depth) {
        return switch (element.repetition()) {
            case REQUIRED -> value(element, defined, repeated, depth);
            case OPTIONAL -> value(element, defined + 1, repeated, depth);
            case REPEATED -> bag(value(element, defined + 1, repeated + 1, depth), null, defined, repeated + 1);
        };
    }

    private ParquetType value(SchemaElement element, int defined, int repeated, int depth) {
        if (element.isColumn()) {
            int column = leaves.size();
            leaves.add(new ParquetType.Leaf(
                    column, new PrimitiveColumn(element, writer, onlyNulls.get(column)), defined, repeated));
            return leaves.get(column);
        }

        boolean wraps = depth <= DEEPEST
                && element.children() == 1
                && elements.get(next).repetition() == FieldRepetitionType.REPEATED;
        if (wraps
                && element.annotation() == SchemaElement.Annotation.MAP
                && elements.get(next).children() == 2) {
            ParquetType.Struct pair = struct(elements.get(next++), defined + 1, repeated + 1, depth);
            Type value = pair.fields().get(1).type();
            return new ParquetType.Items(
                    pair, defined, repeated + 1, new MapType(value, value.kind() != Kind.BYTEARRAY));
        }
        if (wraps && element.annotation() == SchemaElement.Annotation.LIST) {
            return list(element, defined, repeated + 1, depth + 1);
        }
        return struct(element, defined, repeated, depth);
    }

    private ParquetType list(SchemaElement list, int defined, int repeated, int depth) {
        SchemaElement middle = elements.get(next++);
        if (middle.children() != 1
                || middle.name().equals("array")
                || middle.name().equals(list.name() + "_tuple")
                || elements.get(next).repetition() == FieldRepetitionType.REPEATED) {
            return bag(value(middle, defined + 1, repeated, depth), null, defined, repeated);
        }
        SchemaElement item = elements.get(next++);
        boolean nameless = List.of("element", "item", "array_element", "array").contains(item.name());
        return bag(field(item, defined + 1, repeated, depth), nameless ? null : item.name(), defined, repeated);
    }

    private static ParquetType bag(ParquetType item, @Nullable String name, int defined, int repeated) {
        Schema rows = item instanceof ParquetType.Struct struct
                ? struct.type().schema()
                : Schema.of(List.of(new Field(name, item.type())));
        return new ParquetType.Items(item, defined, repeated, new BagType(rows));
    }
}
