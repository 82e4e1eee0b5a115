package trotter.formats.parquet;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.Halves;
import trotter.formats.typed.SparkCalendar;
import trotter.formats.typed.Times;
import trotter.formats.typed.TypedReader;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;

/** What the stored values of one column mean. They arrive as numbers or as bytearrays. */
final class PrimitiveColumn {
    private enum Meaning {
        PLAIN,
        TEXT,
        UUID,
        UNSIGNED,
        DECIMAL,
        DATE,
        TIMESTAMP,
        INT96,
        FLOAT16,
        NULL
    }

    private final SchemaElement element;
    private final WriterInfo writer;
    private final Meaning meaning;

    /** Of a decimal. */
    private final int scale;

    /** Of a timestamp. */
    private final long unitsPerMillisecond;

    PrimitiveColumn(SchemaElement element, WriterInfo writer, boolean onlyNulls) {
        this.element = element;
        this.writer = writer;
        this.meaning = onlyNulls ? Meaning.NULL : meaningOf(element);
        scale = meaning == Meaning.DECIMAL ? element.scale() : 0;
        unitsPerMillisecond = meaning == Meaning.TIMESTAMP ? element.unitsPerMillisecond() : 1;
    }

    /** The bytes in a plainly encoded value, or -1 where each value gives its length. */
    int width() {
        return switch (element.type()) {
            case BOOLEAN -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> element.length();
            case BYTE_ARRAY -> -1;
        };
    }
    /** The kind of the values as they are stored. */
    Kind storedKind() {
        return switch (element.type()) {
            case BOOLEAN -> Kind.BOOLEAN;
            case INT32 -> Kind.INT;
            case INT64 -> Kind.LONG;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Kind.BYTEARRAY;
        };
    }

    Type type() {
        Type own = meaning == Meaning.INT96
                ? FileType.of(FileType.Name.INT96)
                : meaning == Meaning.NULL ? null : element.fileType();
        return own == null ? pigType() : FileType.copy(own, pigType());
    }

    private Type pigType() {
        return switch (meaning) {
            case PLAIN -> Type.of(storedKind());
            case TEXT, UUID -> SimpleType.CHARARRAY;
            case UNSIGNED -> storedKind() == Kind.INT ? SimpleType.LONG : SimpleType.BIGINTEGER;
            case DECIMAL -> SimpleType.BIGDECIMAL;
            case DATE, TIMESTAMP, INT96 -> SimpleType.DATETIME;
            case FLOAT16 -> SimpleType.FLOAT;
            case NULL -> TypedReader.ONLY_NULLS;
        };
    }

    boolean mayBeInfinite() {
        return meaning == Meaning.DATE || meaning == Meaning.TIMESTAMP;
    }

    /** Whether a row is null only where the file says so. */
    boolean addsNoNulls() {
        return meaning == Meaning.PLAIN || meaning == Meaning.TEXT;
    }

    /** Converts stored values, none of which is null. An infinite date or timestamp becomes null. */
    Vector convert(Vector stored, FileScan scan) {
        if (meaning == Meaning.PLAIN || meaning == Meaning.TEXT) {
            return meaning == Meaning.TEXT ? scan.text(stored) : stored;
        }
        if (meaning == Meaning.NULL) {
            return new NullVector(stored.size());
        }
        DateTimeZone zone = pigType() == SimpleType.DATETIME ? scan.task().zone() : DateTimeZone.UTC;
        Vector counts = stored instanceof NumberVector numbers ? asCounts(numbers, zone) : null;
        if (counts != null) {
            return counts;
        } else if (meaning == Meaning.DECIMAL && stored instanceof BytesVector bytes) {
            return Decimals.read(bytes, scale);
        }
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
    Object bound(byte @Nullable [] encoded, FileScan scan) {
        // A cut text may end within a character, and a change of the clocks puts local times out of order.
        if (encoded == null
                || (width() > 0 ? encoded.length != width() : encoded.length == 0)
                || meaning == Meaning.INT96
                || (meaning == Meaning.DECIMAL && storedKind() == Kind.BYTEARRAY && writer.misordersDecimals())
                || (meaning == Meaning.TEXT && !Utf8.isValid(encoded, 0, encoded.length))
                || (meaning == Meaning.TIMESTAMP
                        && !element.isInstant()
                        && !scan.task().zone().isFixed())
                || (meaning == Meaning.PLAIN && isAnnotated())) {
            return null;
        }
        Vector stored = storedKind() == Kind.BYTEARRAY
                ? VectorBuilder.of(new Bytes(encoded))
                : new PlainNumbers(storedKind(), Arrays.copyOf(encoded, encoded.length + Long.BYTES), 0).range(0, 1);
        Object value = convert(stored, scan).get(0);
        // Spark's old calendar has leap days and offsets that put its values out of order too.
        return value instanceof Timestamp time
                        && writer.calendar().legacy()
                        && time.millis() < SparkCalendar.AGREED_MILLIS
                ? null
                : value;
    }
    /** Bytes with a meaning that Pig lacks have an order of their own too. */
    private boolean isAnnotated() {
        return storedKind() == Kind.BYTEARRAY && element.annotation() != SchemaElement.Annotation.NONE;
    }

    /** Converts all values at once, or gives null if any of them needs more than a change of unit. */
    private @Nullable Vector asCounts(NumberVector stored, DateTimeZone zone) {
        return switch (meaning) {
            case DECIMAL -> Decimals.unboxed(stored, scale);
            case DATE -> writer.julianDates() ? null : Times.unboxed(stored, Times.DAY_MILLIS * 1000, true, zone);
            case TIMESTAMP ->
                writer.calendar().legacy() || unitsPerMillisecond > 1000
                        ? null
                        : Times.unboxed(stored, 1000 / unitsPerMillisecond, !element.isInstant(), zone);
            default -> null;
        };
    }

    private @Nullable Object fromNumber(long value, DateTimeZone zone) {
        return switch (meaning) {
            case UNSIGNED ->
                storedKind() == Kind.INT
                        ? (Object) (value & 0xFFFFFFFFL)
                        : new BigInteger(Long.toUnsignedString(value));
            case DECIMAL -> Decimals.read(BigInteger.valueOf(value), scale);
            case DATE -> Times.ofDay((int) value, writer.julianDates(), zone);
            default -> timestamp(value, zone);
        };
    }

    private @Nullable Timestamp timestamp(long value, DateTimeZone zone) {

        if (Times.isInfinite(value) && writer.hasInfinity(unitsPerMillisecond == 1_000_000)) {
            return null;
        }
        long millis = Math.floorDiv(value, unitsPerMillisecond);
        Timestamp time =
                element.isInstant() ? moment(millis, writer.calendar().legacy(), zone) : Times.onClock(millis, zone);
        return time.withMicros(Times.micros(value, unitsPerMillisecond));
    }

    private Timestamp moment(long millis, boolean legacy, DateTimeZone zone) {
        return legacy ? writer.calendar().rebased(millis, zone) : Timestamp.ofMillis(millis, zone);
    }

    private Object fromBytes(byte[] value, DateTimeZone zone) {
        ByteBuffer bytes = ByteBuffer.wrap(value);
        return switch (meaning) {
            case UUID -> new java.util.UUID(bytes.getLong(), bytes.getLong()).toString();
            case FLOAT16 -> Halves.toFloat(bytes.order(ByteOrder.LITTLE_ENDIAN).getShort());
            default -> {
                long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
                yield int96(bytes.getInt(), nanos, zone);
            }
        };
    }

    /** Spark's count of microseconds overflows for far times, giving a negative day. The same overflow undoes that. */
    private Timestamp int96(int julianDay, long nanos, DateTimeZone zone) {
        long dayMillis = (julianDay - Times.JULIAN_EPOCH_DAY) * Times.DAY_MILLIS;
        long micros = Math.floorDiv(nanos, 1000) + (julianDay < 0 ? dayMillis * 1000 : 0);
        long millis = Math.floorDiv(micros, 1000) + (julianDay < 0 ? 0 : dayMillis);
        return moment(millis, writer.calendar().legacyInt96(), zone).withMicros(Times.micros(micros, 1000));
    }

    private static Meaning meaningOf(SchemaElement element) {
        if (element.type() == org.apache.parquet.format.Type.INT96) {
            return Meaning.INT96;
        }
        return switch (element.annotation()) {
            case TEXT -> Meaning.TEXT;
            case UUID -> Meaning.UUID;
            case FLOAT16 -> Meaning.FLOAT16;
            case NULL -> Meaning.NULL;
            case DECIMAL -> Meaning.DECIMAL;
            case DATE -> Meaning.DATE;
            case TIMESTAMP -> Meaning.TIMESTAMP;
            case UNSIGNED -> Meaning.UNSIGNED;
            case NONE, MAP, LIST, OTHER -> Meaning.PLAIN;
        };
    }
}
