package trotter.formats.orc.read;

import java.util.ArrayList;
import java.util.List;
import trotter.formats.typed.Decimals;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/**
 * A column of a file, and the type that it has in Pig.
 *
 * @param id columns are numbered from the root, each before those inside it
 * @param end the number after those of the columns inside it
 */
record OrcType(int id, int end, Category category, List<OrcType> children, Type type) {
    /** In the order of their numbers in a file. */
    enum Category {
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        STRING,
        BINARY,
        TIMESTAMP,
        LIST,
        MAP,
        STRUCT,
        UNION,
        DECIMAL,
        DATE,
        VARCHAR,
        CHAR,
        TIMESTAMP_INSTANT,
        GEOMETRY,
        GEOGRAPHY
    }

    private static final int DEEPEST = 1000;

    /** @param moments whether the file's timestamps are moments */
    static OrcType root(List<ProtoMessage> types, boolean moments) {
        return read(types, 0, moments, 0);
    }

    private static OrcType read(List<ProtoMessage> types, int id, boolean moments, int depth) {
        ProtoMessage.require(id < types.size() && depth <= DEEPEST);
        ProtoMessage stored = types.get(id);
        long kind = stored.number(1, -1);
        if (kind < 0 || kind >= Category.values().length) {
            throw new IllegalArgumentException("a column has an unknown type");
        }
        Category category = Category.values()[(int) kind];
        List<OrcType> children = new ArrayList<>();
        int end = id + 1;
        for (long child : stored.numbers(2)) {
            ProtoMessage.require(child == end);
            OrcType inner = read(types, end, moments, depth + 1);
            children.add(inner);
            end = inner.end;
        }
        ProtoMessage.require(
                switch (category) {
                    case LIST -> children.size() == 1;
                    case MAP -> children.size() == 2;
                    case STRUCT -> children.size() <= stored.texts(3).size();
                    default -> children.isEmpty() != (category == Category.UNION);
                });
        return new OrcType(id, end, category, children, typeOf(category, stored, children, moments));
    }

    private static Type typeOf(Category category, ProtoMessage stored, List<OrcType> children, boolean moments) {
        Type onClock = FileType.of(FileType.Name.LOCAL_TIMESTAMP, 6);
        return switch (category) {
            case BOOLEAN -> SimpleType.BOOLEAN;
            case BYTE -> FileType.of(FileType.Name.SIGNED, Byte.SIZE);
            case SHORT -> FileType.of(FileType.Name.SIGNED, Short.SIZE);
            case INT -> SimpleType.INT;
            // Spark stores a timestamp without a zone as a long of microseconds.
            case LONG ->
                attribute(stored, "spark.sql.catalyst.type").equals("timestamp_ntz") ? onClock : SimpleType.LONG;
            case FLOAT -> SimpleType.FLOAT;
            case DOUBLE -> SimpleType.DOUBLE;
            case STRING -> SimpleType.CHARARRAY;
            case VARCHAR -> FileType.of(FileType.Name.VARCHAR, Math.toIntExact(stored.number(4, 256)));
            case CHAR -> FileType.of(FileType.Name.CHAR, Math.toIntExact(stored.number(4, 256)));
            case DATE -> FileType.of(FileType.Name.DATE);
            case TIMESTAMP -> moments && attribute(stored, OrcReader.CLOCK).isEmpty() ? SimpleType.DATETIME : onClock;
            case TIMESTAMP_INSTANT -> FileType.of(FileType.Name.ORC_INSTANT);
            case DECIMAL -> {
                // Hive 0.11 stated neither of these.
                long precision = stored.number(5, Decimals.PRECISION);
                long scale = stored.number(6, 10);
                ProtoMessage.require(
                        precision > 0 && precision <= Decimals.PRECISION && scale >= 0 && scale <= precision);
                yield FileType.decimal((int) precision, (int) scale);
            }
            case STRUCT -> new TupleType(fields(stored.texts(3), children));
            case LIST -> {
                Type item = children.get(0).type;
                yield new BagType(
                        item instanceof TupleType tuple ? tuple.schema() : Schema.of(List.of(new Field(null, item))));
            }
            case MAP -> new MapType(children.get(1).type, children.get(1).type.kind() != Kind.BYTEARRAY);
            case BINARY, UNION, GEOMETRY, GEOGRAPHY -> ByteArrayType.TEXT;
        };
    }

    private static Schema fields(List<String> names, List<OrcType> children) {
        List<Field> fields = new ArrayList<>();
        for (OrcType child : children) {
            String name = names.get(fields.size());
            boolean quoted = name.length() > 2 && name.startsWith("`") && name.endsWith("`");
            fields.add(new Field(
                    (quoted ? name.substring(1, name.length() - 1) : name).replace("``", "`"), child.type));
        }
        return Schema.of(fields);
    }

    private static String attribute(ProtoMessage stored, String key) {
        for (ProtoMessage pair : stored.messages(7)) {
            if (pair.text(1).equals(key)) {
                return pair.text(2);
            }
        }
        return "";
    }

    boolean isNested() {
        return category == Category.STRUCT || !children.isEmpty();
    }
}
