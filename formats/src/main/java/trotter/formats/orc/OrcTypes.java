package trotter.formats.orc;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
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

/** ORC's types as Pig's, and Pig's as ORC's. */
final class OrcTypes {
    /** Marks a column of clock times, in a file whose other timestamps are {@link OrcReader#MOMENTS}. */
    static final String CLOCK = "trotter.clock";

    private OrcTypes() {}

    /** @param moments whether the file's timestamps are moments */
    static Schema fieldsOf(TypeDescription struct, boolean moments) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < struct.getChildren().size(); i++) {
            fields.add(new Field(
                    struct.getFieldNames().get(i), typeOf(struct.getChildren().get(i), moments)));
        }
        return Schema.of(fields);
    }

    static Kind kindOf(TypeDescription type) {
        return typeOf(type, true).kind();
    }

    private static Type typeOf(TypeDescription type, boolean moments) {
        return switch (type.getCategory()) {
            case BOOLEAN -> SimpleType.BOOLEAN;
            case BYTE -> FileType.of(FileType.Name.SIGNED, Byte.SIZE);
            case SHORT -> FileType.of(FileType.Name.SIGNED, Short.SIZE);
            case INT -> SimpleType.INT;
            case LONG -> isSparkClockTime(type) ? FileType.of(FileType.Name.LOCAL_TIMESTAMP, 6) : SimpleType.LONG;
            case FLOAT -> SimpleType.FLOAT;
            case DOUBLE -> SimpleType.DOUBLE;
            case STRING -> SimpleType.CHARARRAY;
            case VARCHAR -> FileType.of(FileType.Name.VARCHAR, type.getMaxLength());
            case CHAR -> FileType.of(FileType.Name.CHAR, type.getMaxLength());
            case DATE -> FileType.of(FileType.Name.DATE);
            case TIMESTAMP ->
                moments && !isClock(type) ? SimpleType.DATETIME : FileType.of(FileType.Name.LOCAL_TIMESTAMP, 6);
            case TIMESTAMP_INSTANT -> FileType.of(FileType.Name.ORC_INSTANT);
            case DECIMAL -> FileType.decimal(type.getPrecision(), type.getScale());
            case STRUCT -> new TupleType(fieldsOf(type, moments));
            case LIST -> {
                Type item = typeOf(type.getChildren().get(0), moments);
                yield new BagType(
                        item instanceof TupleType tuple ? tuple.schema() : Schema.of(List.of(new Field(null, item))));
            }
            case MAP -> {
                Type value = typeOf(type.getChildren().get(1), moments);
                yield new MapType(value, value.kind() != Kind.BYTEARRAY);
            }
            default -> ByteArrayType.TEXT;
        };
    }

    /** Spark stores a timestamp without a zone as a long of microseconds. */
    static boolean isSparkClockTime(TypeDescription type) {
        return "timestamp_ntz".equals(type.getAttributeValue("spark.sql.catalyst.type"));
    }

    static boolean isClock(TypeDescription type) {
        return type.getAttributeValue(CLOCK) != null;
    }

    /** How many of the columns in a type pass a test. */
    static long count(TypeDescription type, Predicate<TypeDescription> test) {
        long count = test.test(type) ? 1 : 0;
        for (TypeDescription child : Objects.requireNonNullElse(type.getChildren(), List.<TypeDescription>of())) {
            count += count(child, test);
        }
        return count;
    }

    /** @param keepsTuples whether a bag of one field is a list of structs */
    static TypeDescription struct(Schema schema, boolean keepsTuples, Decimals decimals) {
        TypeDescription struct = TypeDescription.createStruct();
        for (int i = 0; i < schema.size(); i++) {
            struct.addField(RowConformer.nameAt(schema, i), describe(schema.typeAt(i), keepsTuples, decimals));
        }
        return struct;
    }

    private static TypeDescription describe(Type field, boolean keepsTuples, Decimals decimals) {
        TypeDescription kept = field instanceof FileType type ? nearest(type) : null;
        return kept != null
                ? kept
                : switch (field.kind()) {
                    case BOOLEAN -> TypeDescription.createBoolean();
                    case INT -> TypeDescription.createInt();
                    case LONG -> TypeDescription.createLong();
                    case FLOAT -> TypeDescription.createFloat();
                    case DOUBLE -> TypeDescription.createDouble();
                    case CHARARRAY -> TypeDescription.createString();
                    case NULL, BYTEARRAY -> TypeDescription.createBinary();
                    case DATETIME -> TypeDescription.createTimestamp();
                    case BIGINTEGER, BIGDECIMAL -> decimal(Decimals.PRECISION, decimals.scaleOf(field.kind()));
                    case TUPLE -> struct(field.inner(), keepsTuples, decimals);
                    case MAP ->
                        TypeDescription.createMap(
                                TypeDescription.createString(),
                                describe(((MapType) field).value(), keepsTuples, decimals));
                    case BAG -> {
                        Schema rows = field.inner();
                        yield TypeDescription.createList(
                                rows.size() == 1
                                                && !keepsTuples
                                                && rows.typeAt(0).kind() != Kind.TUPLE
                                        ? describe(rows.typeAt(0), false, decimals)
                                        : struct(rows, keepsTuples, decimals));
                    }
                };
    }

    /** Null if ORC has nothing nearer than what Pig's own type becomes. */
    private static @Nullable TypeDescription nearest(FileType type) {
        int size = type.size();
        return switch (type.name()) {
            case SIGNED -> size == Byte.SIZE ? TypeDescription.createByte() : TypeDescription.createShort();
            case UNSIGNED ->
                size == Byte.SIZE
                        ? TypeDescription.createShort()
                        : size == Long.SIZE ? decimal(Decimals.UNSIGNED_LONG_DIGITS, 0) : null;
            case DECIMAL -> size <= Decimals.PRECISION ? decimal(size, type.scale()) : null;
            case DATE -> TypeDescription.createDate();
            case LOCAL_TIMESTAMP -> TypeDescription.createTimestamp().setAttribute(CLOCK, "true");
            case ORC_INSTANT -> TypeDescription.createTimestampInstant();
            case CHAR -> TypeDescription.createChar().withMaxLength(size);
            case VARCHAR -> TypeDescription.createVarchar().withMaxLength(size);
            default -> null;
        };
    }

    /** The library checks each of the two against the other as it is set. */
    private static TypeDescription decimal(int precision, int scale) {
        return TypeDescription.createDecimal().withScale(scale).withPrecision(precision);
    }
}
