package trotter.formats.orc;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;
import trotter.formats.orc.read.OrcReader;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** Pig's types as ORC's. */
final class OrcTypes {
    private OrcTypes() {}

    static boolean isClock(TypeDescription type) {
        return type.getAttributeValue(OrcReader.CLOCK) != null;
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
            case LOCAL_TIMESTAMP -> TypeDescription.createTimestamp().setAttribute(OrcReader.CLOCK, "true");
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
