package trotter.formats.avro;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.ResolvingDecoder;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.NumberCasts;
import trotter.engine.text.Utf8;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.FileScan;
import trotter.formats.typed.SparkCalendar;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** Decodes any Avro value into its boxed form. */
final class AvroValueDecoder {
    private final FileScan scan;
    private final SparkCalendar calendar;
    private @Nullable DateTimeZone zone;

    AvroValueDecoder(FileScan scan, SparkCalendar calendar) {
        this.calendar = calendar;
        this.scan = scan;
    }

    @Nullable
    Object read(Schema schema, Decoder in) throws IOException {
        return switch (schema.getType()) {
            case NULL -> {
                in.readNull();
                yield null;
            }
            case BOOLEAN -> in.readBoolean();
            case INT -> whole(schema, in.readInt());
            case LONG -> whole(schema, in.readLong());
            case FLOAT -> Float.valueOf(in.readFloat());
            case DOUBLE -> Double.valueOf(in.readDouble());
            case STRING -> string(in);
            case ENUM -> schema.getEnumSymbols().get(in.readEnum());
            case BYTES -> {
                ByteBuffer buffer = in.readBytes(null);
                byte[] raw = new byte[buffer.remaining()];
                buffer.get(raw);
                yield bytes(schema, raw);
            }
            case FIXED -> {
                byte[] raw = new byte[schema.getFixedSize()];
                in.readFixed(raw);
                yield bytes(schema, raw);
            }
            case RECORD -> tuple(schema, in);
            case ARRAY -> bag(schema.getElementType(), in);
            case MAP -> map(schema.getValueType(), in);
            case UNION -> {
                Object value = read(schema.getTypes().get(in.readIndex()), in);
                yield value instanceof Number
                                && PigTypes.withoutNull(schema) == schema
                                && PigTypes.kindOf(schema).isNumber()
                        ? NumberCasts.cast(value, PigTypes.kindOf(schema))
                        : value;
            }
        };
    }

    private @Nullable Object whole(Schema schema, Number value) {
        if (PigTypes.kindOf(schema) != Kind.DATETIME) {
            return value;
        }
        zone = zone == null ? scan.task().zone() : zone;
        Object time = PigTypes.timeEncoding(schema).read(value.longValue(), calendar, zone);
        scan.reportInfinite(time == null ? 1 : 0);
        return time;
    }

    private static Object bytes(Schema schema, byte[] raw) {
        return schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
                ? Decimals.read(new BigInteger(raw), decimal.getScale())
                : new Bytes(raw);
    }

    private String string(Decoder in) throws IOException {
        org.apache.avro.util.Utf8 text = in.readString(null);
        if (!Utf8.isValid(text.getBytes(), 0, text.getByteLength())) {
            return String.valueOf(
                    scan.text(VectorBuilder.of(new Bytes(Arrays.copyOf(text.getBytes(), text.getByteLength()))))
                            .get(0));
        }
        return text.toString();
    }

    private Tuple tuple(Schema record, Decoder in) throws IOException {
        @Nullable Object[] values = new Object[record.getFields().size()];
        for (Schema.Field field : in instanceof ResolvingDecoder resolver
                ? Arrays.asList(resolver.readFieldOrder())
                : record.getFields()) {
            values[field.pos()] = read(field.schema(), in);
        }
        return new Tuple(values);
    }

    private Bag bag(Schema item, Decoder in) throws IOException {
        boolean ofRecords = PigTypes.isRecord(item);
        List<Tuple> rows = new ArrayList<>();
        for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
            for (long i = 0; i < count; i++) {
                Object value = read(item, in);
                rows.add(!ofRecords ? Tuple.of(value) : value == null ? Tuple.NULL : (Tuple) value);
            }
        }
        return Bag.of(rows);
    }

    private Map<String, @Nullable Object> map(Schema value, Decoder in) throws IOException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
            for (long i = 0; i < count; i++) {
                map.put(string(in), read(value, in));
            }
        }
        return map;
    }
}
