package trotter.formats.parquet.write;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.FixedPointVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Unit;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.Halves;
import trotter.formats.typed.TimeEncoding;
import trotter.formats.typed.Times;
import trotter.language.source.Diagnostic;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/** How a simple type of Pig's is stored in one column of one file. */
final class StoredType {
    /** How statistics compare the stored values. */
    enum Order {
        SIGNED,
        UNSIGNED,
        NONE
    }

    private static final int MOST_ENTRIES = 1 << 12;

    private final Kind kind;
    private final Decimals decimals;
    private final SchemaElement element;

    /** Null for a type that Parquet has as Pig does. */
    private @Nullable FileType type;

    /** Whether it is a datetime of no file type, whose first values choose its unit. */
    private boolean choosesUnit;

    private @Nullable Vector dictionary;
    private Vector storedEntries = new NullVector(0);

    /** @param element which it completes */
    StoredType(trotter.language.type.Type field, Decimals decimals, SchemaElement element) {
        this.kind = field.kind();
        this.decimals = decimals;
        this.element = element;
        if (field instanceof FileType kept) {
            type = kept;
        } else if (kind == Kind.DATETIME) {
            type = FileType.of(FileType.Name.TIMESTAMP, 6);
            choosesUnit = true;
        } else if (kind == Kind.BIGINTEGER || kind == Kind.BIGDECIMAL) {
            type = new FileType(FileType.Name.DECIMAL, Decimals.PRECISION, decimals.scaleOf(kind), List.of());
        }
        Annotations.describe(element, kind, type);
    }

    Type physical() {
        return element.getType();
    }

    Order order() {
        if (type == null || physical() == Type.BYTE_ARRAY) {
            return physical() == Type.BYTE_ARRAY ? Order.UNSIGNED : Order.SIGNED;
        }
        return switch (type.name()) {
            case UNSIGNED, UUID -> Order.UNSIGNED;
            case FLOAT16, INT96, INTERVAL, FIXED -> Order.NONE;
            default -> element.getType_length() > 32 ? Order.NONE : Order.SIGNED;
        };
    }

    /**
     * Values without nulls as they are stored: bytes, which may have a dictionary, or longs. A float or a double is the
     * bits of a double, so that a dictionary keeps the two zeros apart.
     */
    Vector convert(Vector values) {
        FileType kept = type;
        if (kept == null) {
            return plain(values);
        }
        return switch (kept.name()) {
            case DECIMAL -> values instanceof DictionaryVector coded ? unscaled(coded, kept) : unscaled(values, kept);
            case DATE, TIMESTAMP, LOCAL_TIMESTAMP, ORC_INSTANT -> times(values.flat(), kept);
            case INT96, UUID, FLOAT16 -> fixed(values.flat());
            default -> plain(values);
        };
    }

    private Vector plain(Vector values) {
        return switch (kind) {
            case CHARARRAY -> values;
            // An untyped field may come as text in one batch and as bytes in the next, and a dictionary has one kind.
            case NULL, BYTEARRAY -> values instanceof BytesVector bytes ? bytes.as(Kind.BYTEARRAY) : values;
            case BIGINTEGER -> {
                long[] bits = new long[values.size()];
                Arrays.setAll(bits, row -> ((Number) Objects.requireNonNull(values.get(row))).longValue());
                yield longs(bits, bits.length);
            }
            default -> longs(((NumberVector) values.flat()).values(), values.size());
        };
    }

    private static Vector longs(long[] values, int count) {
        return new NumberVector(Kind.LONG, count, values, null);
    }

    private Vector fixed(Vector values) {
        BytesBuilder stored = new BytesBuilder(Kind.BYTEARRAY, values.size());
        ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES + Words.SLACK);
        for (int i = 0; i < values.size(); i++) {
            Object value = Objects.requireNonNull(values.get(i));
            bytes.clear().order(value instanceof String ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            if (value instanceof Timestamp time) {
                bytes.putLong((Math.floorMod(time.millis(), Times.DAY_MILLIS) * 1000 + time.micros()) * 1000)
                        .putInt((int) (Math.floorDiv(time.millis(), Times.DAY_MILLIS) + Times.JULIAN_EPOCH_DAY));
            } else if (value instanceof String text) {
                UUID id = UUID.fromString(text);
                bytes.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
            } else {
                bytes.putShort(Halves.of((Float) value));
            }
            stored.add(bytes.array(), 0, bytes.position());
        }
        return stored.build();
    }

    /** Pig's own datetimes are microseconds, unless the column starts with a year for which those overflow. */
    private Vector times(Vector values, FileType declared) {
        FileType chosen = declared;
        for (int i = 0; choosesUnit && i < values.size(); i++) {
            if (!((Timestamp) Objects.requireNonNull(values.get(i))).hasEpochMicros()) {
                chosen = FileType.of(FileType.Name.TIMESTAMP, 3);
                type = chosen;
                Annotations.describe(element, kind, chosen);
                break;
            }
        }
        choosesUnit = false;
        TimeEncoding encoding = TimeEncoding.of(chosen);
        boolean inMillis = encoding.unitsPerMillisecond() == 1;
        boolean inMicros = encoding.unitsPerMillisecond() == 1000 && !encoding.local();
        if (values instanceof FixedPointVector fixed && inMicros) {
            return longs(fixed.counts().values(), fixed.size());
        }
        long[] counts = new long[values.size()];
        for (int i = 0; i < counts.length; i++) {
            Timestamp time = (Timestamp) Objects.requireNonNull(values.get(i));
            if (inMillis ? time.micros() != 0 : inMicros && !time.hasEpochMicros()) {
                throw Diagnostic.error(
                                "'" + time + "' does not fit the Parquet column '" + element.getName() + "'", null)
                        .withNote("its "
                                + (inMillis
                                        ? "earlier rows have years past 294,000, so it counts milliseconds"
                                        : "microseconds end 292,000 years from 1970")
                                + "; FILTER such years out, or store the field with ToString")
                        .exception();
            }
            counts[i] = inMicros ? time.epochMicros() : encoding.count(time);
        }
        return longs(counts, counts.length);
    }

    /** Converts a small dictionary once, unless an entry that no row uses could fail. */
    private Vector unscaled(DictionaryVector values, FileType column) {
        if (values.dictionary().size() > MOST_ENTRIES
                || !(FixedPointVector.unitOf(values) instanceof Unit.Decimal unit
                        && Decimals.alwaysFit(unit, column.size(), column.scale()))) {
            return unscaled(values.flat(), column);
        }
        if (values.dictionary() != dictionary) {
            dictionary = values.dictionary();
            storedEntries = unscaled(dictionary, column);
        }
        return new DictionaryVector(values.size(), storedEntries, values.ids());
    }

    private Vector unscaled(Vector values, FileType column) {
        int width = element.getType_length();
        if (width == 0) {
            return unscaledLongs(values, column);
        }
        BytesBuilder stored = new BytesBuilder(Kind.BYTEARRAY, values.size());
        if (values instanceof FixedPointVector fixed
                && fixed.unit() instanceof Unit.Decimal unit
                && width == 2 * Long.BYTES
                && Decimals.alwaysFit(unit, column.size(), column.scale())) {
            long factor = Unit.Decimal.powerOfTen(column.scale() - unit.scale());
            byte[] digits = new byte[width + Words.SLACK];
            for (int i = 0; i < fixed.size(); i++) {
                long count = fixed.counts().values()[i];
                Words.write(digits, 0, Long.reverseBytes(Math.multiplyHigh(count, factor)));
                Words.write(digits, Long.BYTES, Long.reverseBytes(count * factor));
                stored.add(digits, 0, width);
            }
            return stored.build();
        }
        for (int i = 0; i < values.size(); i++) {
            stored.add(Decimals.widened(unscaled(values, i, column).toByteArray(), width), 0, width);
        }
        return stored.build();
    }

    private Vector unscaledLongs(Vector values, FileType column) {
        long[] counts = new long[values.size()];
        for (int i = 0; i < counts.length; i++) {
            counts[i] = values instanceof FixedPointVector fixed
                            && fixed.unit() instanceof Unit.Decimal unit
                            && Decimals.fits(fixed.counts().values()[i], unit, column.size(), column.scale())
                    ? fixed.counts().values()[i] * Unit.Decimal.powerOfTen(column.scale() - unit.scale())
                    : unscaled(values, i, column).longValue();
        }
        return longs(counts, counts.length);
    }

    private BigInteger unscaled(Vector values, int row, FileType column) {
        return decimals.fit(Objects.requireNonNull(values.get(row)), column.size(), column.scale())
                .unscaledValue();
    }
}
