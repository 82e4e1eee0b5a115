package trotter.formats.parquet;

import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.language.type.BagType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Gives Parquet's writer the schema and the values of rows that conform to it. */
final class RowWriter extends WriteSupport<RowWriter.Row> {
    record Row(Batch batch, int index) {}

    private static final int DECIMAL_BYTES = 16;
    private final Schema schema;
    private final Decimals decimals;
    private final MessageType message;
    private @Nullable RecordConsumer consumer;

    RowWriter(Schema schema, Decimals decimals) {
        this.schema = schema;
        this.decimals = decimals;
        this.message = new MessageType("pig_schema", group(schema, "row").getFields());
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public WriteContext init(Configuration unused) {
        return new WriteContext(message, Map.of());
    }

    @Override
    public WriteContext init(ParquetConfiguration unused) {
        return new WriteContext(message, Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer next) {
        consumer = next;
    }

    @Override
    public void write(Row row) {
        RecordConsumer out = Objects.requireNonNull(consumer);
        out.startMessage();
        writeFields(out, message, schema, row.batch, row.index);
        out.endMessage();
    }

    private GroupType group(Schema fields, String name) {
        Types.GroupBuilder<GroupType> group = Types.optionalGroup();
        for (int i = 0; i < fields.size(); i++) {
            group.addField(column(fields.typeAt(i), RowConformer.nameAt(fields, i)));
        }
        return group.named(name);
    }

    private org.apache.parquet.schema.Type column(Type type, String name) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN).named(name);
            case INT -> Types.optional(PrimitiveTypeName.INT32).named(name);
            case LONG -> Types.optional(PrimitiveTypeName.INT64).named(name);
            case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT).named(name);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE).named(name);
            case NULL, BYTEARRAY -> Types.optional(PrimitiveTypeName.BINARY).named(name);
            case CHARARRAY ->
                Types.optional(PrimitiveTypeName.BINARY)
                        .as(LogicalTypeAnnotation.stringType())
                        .named(name);
            case DATETIME ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MILLIS))
                        .named(name);
            case BIGINTEGER, BIGDECIMAL ->
                Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(DECIMAL_BYTES)
                        .as(LogicalTypeAnnotation.decimalType(decimals.scaleOf(type.kind()), Decimals.PRECISION))
                        .named(name);
            case TUPLE -> group(((TupleType) type).schema(), name);
            case BAG -> {
                Schema rows = ((BagType) type).schema();
                yield Types.optionalList()
                        .element(
                                RowConformer.isPlainList(rows)
                                        ? column(rows.typeAt(0), "element")
                                        : group(rows, "element"))
                        .named(name);
            }
            case MAP ->
                Types.optionalMap()
                        .key(PrimitiveTypeName.BINARY)
                        .as(LogicalTypeAnnotation.stringType())
                        .value(column(((MapType) type).value(), "value"))
                        .named(name);
        };
    }

    private void writeFields(RecordConsumer out, GroupType group, Schema fields, Batch rows, int row) {
        for (int i = 0; i < fields.size(); i++) {
            writeField(out, group, i, fields.typeAt(i), rows.column(i), row);
        }
    }

    private void writeField(RecordConsumer out, GroupType parent, int index, Type type, Vector values, int row) {
        if (values.isNull(row)) {
            return;
        }
        out.startField(parent.getFieldName(index), index);
        if (type.kind().isComplex()) {
            GroupType group = parent.getType(index).asGroupType();
            out.startGroup();
            if (values instanceof TupleVector tuples) {
                writeFields(out, group, ((TupleType) type).schema(), tuples.fields(), row);
            } else {
                writeItems(
                        out,
                        group.getType(0).asGroupType(),
                        type,
                        values instanceof MapVector maps ? maps.entries() : (BagVector) values,
                        row);
            }
            out.endGroup();
        } else {
            writeSimple(out, type.kind(), values, row);
        }
        out.endField(parent.getFieldName(index), index);
    }

    private void writeItems(RecordConsumer out, GroupType repeated, Type type, BagVector bags, int row) {
        if (bags.lengths()[row] == 0) {
            return;
        }
        out.startField(repeated.getName(), 0);
        Batch items = bags.rows();
        Vector structs = new TupleVector(items, null);
        for (int item = bags.starts()[row], end = item + bags.lengths()[row]; item < end; item++) {
            out.startGroup();
            if (type instanceof MapType map) {
                writeField(out, repeated, 0, SimpleType.CHARARRAY, items.column(0), item);
                writeField(out, repeated, 1, map.value(), items.column(1), item);
            } else if (type instanceof BagType bag && RowConformer.isPlainList(bag.schema())) {
                writeField(out, repeated, 0, bag.schema().typeAt(0), items.column(0), item);
            } else if (!items.isNull(item)) {
                writeField(out, repeated, 0, new TupleType(((BagType) type).schema()), structs, item);
            }
            out.endGroup();
        }
        out.endField(repeated.getName(), 0);
    }

    private void writeSimple(RecordConsumer out, Kind kind, Vector values, int row) {
        if (values instanceof NumberVector numbers) {
            switch (kind) {
                case BOOLEAN -> out.addBoolean(numbers.values()[row] != 0);
                case INT -> out.addInteger((int) numbers.values()[row]);
                case LONG -> out.addLong(numbers.values()[row]);
                case FLOAT -> out.addFloat((float) numbers.doubleAt(row));
                default -> out.addDouble(numbers.doubleAt(row));
            }
        } else if (values instanceof BytesVector text) {
            // Marking the array as reused makes the dictionary copy the value, and not hold on to the whole input.
            out.addBinary(Binary.fromReusedByteArray(text.data(), text.starts()[row], text.lengths()[row]));
        } else if (values.get(row) instanceof DateTime time) {
            out.addLong(time.getMillis());
        } else {
            byte[] digits = decimals.fit(
                            Objects.requireNonNull(values.get(row)), Decimals.PRECISION, decimals.scaleOf(kind))
                    .unscaledValue()
                    .toByteArray();
            out.addBinary(Binary.fromConstantByteArray(Decimals.widened(digits, DECIMAL_BYTES)));
        }
    }
}
