package trotter.formats.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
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
    private final IntPredicate onlyNulls;
    private final List<ParquetType.Leaf> leaves = new ArrayList<>();
    private final ParquetType.Struct root;
    private int next = 1;

    /** @param onlyNulls tells the columns whose declared types are to be ignored, since they have no values */
    SchemaReader(FileMetaData footer, IntPredicate onlyNulls) {
        this.elements = footer.getSchema();
        this.writer = WriterInfo.of(footer);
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
        if (depth > DEEPEST || (group.getNum_children() <= 0 && elements.size() > 1)) {
            throw new IllegalArgumentException("a group in its schema is empty or nested over " + DEEPEST + " deep");
        }
        List<ParquetType> shapes = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < group.getNum_children(); i++) {
            SchemaElement child = elements.get(next++);
            ParquetType shape = field(child, defined, repeated, depth + 1);
            shapes.add(shape);
            fields.add(new Field(child.getName(), shape.type()));
        }
        return new ParquetType.Struct(shapes, defined, new TupleType(Schema.of(fields)));
    }

    private ParquetType field(SchemaElement element, int defined, int repeated, int depth) {
        return switch (element.getRepetition_type()) {
            case REQUIRED -> value(element, defined, repeated, depth);
            case OPTIONAL -> value(element, defined + 1, repeated, depth);
            case REPEATED -> bag(value(element, defined + 1, repeated + 1, depth), null, defined, repeated + 1);
        };
    }

    private ParquetType value(SchemaElement element, int defined, int repeated, int depth) {
        if (element.getNum_children() == 0 && element.isSetType()) {
            int column = leaves.size();
            leaves.add(new ParquetType.Leaf(
                    column, new PrimitiveColumn(element, writer, onlyNulls.test(column)), defined, repeated));
            return leaves.get(column);
        }
        ConvertedType old = element.getConverted_type();
        boolean wraps = depth <= DEEPEST
                && element.getNum_children() == 1
                && elements.get(next).getRepetition_type() == FieldRepetitionType.REPEATED;
        boolean isMap = old == ConvertedType.MAP
                || old == ConvertedType.MAP_KEY_VALUE
                || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
        if (wraps && isMap && elements.get(next).getNum_children() == 2) {
            ParquetType.Struct pair = struct(elements.get(next++), defined + 1, repeated + 1, depth);
            Type value = pair.fields().get(1).type();
            return new ParquetType.Items(
                    pair, defined, repeated + 1, new MapType(value, value.kind() != Kind.BYTEARRAY));
        }
        if (wraps
                && (old == ConvertedType.LIST
                        || (element.isSetLogicalType()
                                && element.getLogicalType().isSetLIST()))) {
            return list(element, defined, repeated + 1, depth + 1);
        }
        return struct(element, defined, repeated, depth);
    }

    private ParquetType list(SchemaElement list, int defined, int repeated, int depth) {
        SchemaElement middle = elements.get(next++);
        if (middle.getNum_children() != 1
                || middle.getName().equals("array")
                || middle.getName().equals(list.getName() + "_tuple")
                || elements.get(next).getRepetition_type() == FieldRepetitionType.REPEATED) {
            return bag(value(middle, defined + 1, repeated, depth), null, defined, repeated);
        }
        SchemaElement item = elements.get(next++);
        boolean nameless = List.of("element", "item", "array_element", "array").contains(item.getName());
        return bag(field(item, defined + 1, repeated, depth), nameless ? null : item.getName(), defined, repeated);
    }

    private static ParquetType bag(ParquetType item, @Nullable String name, int defined, int repeated) {
        Schema rows = item instanceof ParquetType.Struct struct
                ? struct.type().schema()
                : Schema.of(List.of(new Field(name, item.type())));
        return new ParquetType.Items(item, defined, repeated, new BagType(rows));
    }
}
