package trotter.formats.parquet;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Utf8;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.Scan;
import trotter.formats.typed.Times;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Bytes;

/** What the stored values of one column mean. They arrive as numbers or as bytearrays. */
final class Primitive {
    private enum Meaning {
        PLAIN,
        TEXT,
        UUID,
        UNSIGNED,
        DECIMAL,
        DATE,
        TIMESTAMP,
        JULIAN
    }

    private static final long JULIAN_EPOCH_DAY = 2_440_588;
    private final SchemaElement element;
    private final Meaning meaning;

    Primitive(SchemaElement element) {
        this.element = element;
        this.meaning = meaningOf(element);
    }

    /** The bytes in a plainly encoded value, or -1 where each value gives its length. */
    int width() {
        return switch (element.getType()) {
            case BOOLEAN -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
            case BYTE_ARRAY -> -1;
        };
    }
    /** The kind of the values as they are stored. */
    Kind storedKind() {
        return switch (element.getType()) {
            case BOOLEAN -> Kind.BOOLEAN;
            case INT32 -> Kind.INT;
            case INT64 -> Kind.LONG;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Kind.BYTEARRAY;
        };
    }

    Type type() {
        return switch (meaning) {
            case PLAIN -> Type.of(storedKind());
            case TEXT, UUID -> SimpleType.CHARARRAY;
            case UNSIGNED -> storedKind() == Kind.INT ? SimpleType.LONG : SimpleType.BIGINTEGER;
            case DECIMAL -> SimpleType.BIGDECIMAL;
            case DATE, TIMESTAMP, JULIAN -> SimpleType.DATETIME;
        };
    }
    /** Converts stored values, none of which is null. */
    Vector convert(Vector stored, Scan scan) {
        if (meaning == Meaning.PLAIN || meaning == Meaning.TEXT) {
            return meaning == Meaning.TEXT ? scan.text(stored) : stored;
        }
        DateTimeZone zone = type() == SimpleType.DATETIME ? scan.task().zone() : DateTimeZone.UTC;
        VectorBuilder values = new VectorBuilder(stored.size());
        for (int i = 0; i < stored.size(); i++) {
            values.add(
                    stored instanceof NumberVector numbers
                            ? fromNumber(numbers.values()[i], zone)
                            : fromBytes(((Bytes) Objects.requireNonNull(stored.get(i))).array(), zone));
        }
        return values.build();
    }
    /** The value of a bound in the statistics, or null if it cannot be relied on. */
    @Nullable
    Object bound(byte @Nullable [] encoded, Scan scan) {
        // A cut text may end within a character, and a change of the clocks puts local times out of order.
        if (encoded == null
                || meaning == Meaning.JULIAN
                || (meaning == Meaning.TEXT && !Utf8.isValid(encoded, 0, encoded.length))
                || (meaning == Meaning.TIMESTAMP
                        && !isInstant()
                        && !scan.task().zone().isFixed())
                || (meaning == Meaning.PLAIN && isAnnotated())) {
            return null;
        }
        Vector stored = storedKind() == Kind.BYTEARRAY
                ? VectorBuilder.of(new Bytes(encoded))
                : new PlainValues(this, Arrays.copyOf(encoded, encoded.length + Long.BYTES), 0, encoded.length).next(1);
        return convert(stored, scan).get(0);
    }
    /** Bytes with a meaning that Pig lacks have an order of their own too. */
    private boolean isAnnotated() {
        return storedKind() == Kind.BYTEARRAY && (element.isSetLogicalType() || element.isSetConverted_type());
    }

    private Object fromNumber(long value, DateTimeZone zone) {
        return switch (meaning) {
            case UNSIGNED ->
                storedKind() == Kind.INT
                        ? (Object) (value & 0xFFFFFFFFL)
                        : new BigInteger(Long.toUnsignedString(value));
            case DECIMAL -> Decimals.read(BigInteger.valueOf(value), scale());
            case DATE -> Times.onClock(value * Times.DAY_MILLIS, zone);
            default -> {
                long millis = Math.floorDiv(value, unitsPerMillisecond());
                yield isInstant() ? new DateTime(millis, zone) : Times.onClock(millis, zone);
            }
        };
    }

    private Object fromBytes(byte[] value, DateTimeZone zone) {
        ByteBuffer bytes = ByteBuffer.wrap(value);
        return switch (meaning) {
            case DECIMAL -> Decimals.read(new BigInteger(value), scale());
            case UUID -> new java.util.UUID(bytes.getLong(), bytes.getLong()).toString();
            default ->
                new DateTime(
                        Math.floorDiv(bytes.order(ByteOrder.LITTLE_ENDIAN).getLong(), 1_000_000)
                                + (bytes.getInt() - JULIAN_EPOCH_DAY) * Times.DAY_MILLIS,
                        zone);
        };
    }

    private int scale() {
        return element.isSetLogicalType() && element.getLogicalType().isSetDECIMAL()
                ? element.getLogicalType().getDECIMAL().getScale()
                : element.getScale();
    }

    private boolean isInstant() {
        return !element.isSetLogicalType()
                || element.getLogicalType().getTIMESTAMP().isIsAdjustedToUTC();
    }

    private long unitsPerMillisecond() {
        if (!element.isSetLogicalType()) {
            return element.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS ? 1 : 1000;
        }
        TimeUnit unit = element.getLogicalType().getTIMESTAMP().getUnit();
        return unit.isSetMILLIS() ? 1 : unit.isSetMICROS() ? 1000 : 1_000_000;
    }

    private static Meaning meaningOf(SchemaElement element) {
        if (element.getType() == org.apache.parquet.format.Type.INT96) {
            return Meaning.JULIAN;
        }
        LogicalType logical = element.getLogicalType();
        if (logical != null && logical.isSet()) {
            return switch (logical.getSetField()) {
                case STRING, ENUM, JSON -> Meaning.TEXT;
                case UUID -> Meaning.UUID;
                case DECIMAL -> Meaning.DECIMAL;
                case DATE -> Meaning.DATE;
                case TIMESTAMP -> Meaning.TIMESTAMP;
                case INTEGER ->
                    logical.getINTEGER().isIsSigned() || logical.getINTEGER().getBitWidth() < Integer.SIZE
                            ? Meaning.PLAIN
                            : Meaning.UNSIGNED;
                default -> Meaning.PLAIN;
            };
        }
        return !element.isSetConverted_type()
                ? Meaning.PLAIN
                : switch (element.getConverted_type()) {
                    case UTF8, ENUM, JSON -> Meaning.TEXT;
                    case DECIMAL -> Meaning.DECIMAL;
                    case DATE -> Meaning.DATE;
                    case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Meaning.TIMESTAMP;
                    case UINT_32, UINT_64 -> Meaning.UNSIGNED;
                    default -> Meaning.PLAIN;
                };
    }
}
