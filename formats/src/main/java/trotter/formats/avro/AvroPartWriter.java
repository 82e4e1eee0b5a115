package trotter.formats.avro;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.TaskContext;
import trotter.engine.text.ValueText;
import trotter.engine.vector.Batch;
import trotter.formats.format.Destination;
import trotter.formats.format.LoadSchemas;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.formats.typed.TypedWriter;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** One Avro file of a STORE. Fields go by position. */
final class AvroPartWriter extends TypedWriter implements DatumWriter<Tuple> {
    private final Schema declared;
    private final Schema values;
    private final Decimals decimals;
    private final Settings settings;
    private final Span span;
    private final DataFileWriter<Tuple> writer = new DataFileWriter<>(this);

    private AvroPartWriter(
            Destination destination, String part, Schema declared, Schema values, RowConformer rows, TaskContext task) {
        super(destination, part + ".avro", rows, task);
        this.declared = declared;
        this.values = values;
        this.decimals = new Decimals(task, destination.span());
        this.settings = task.settings();
        this.span = destination.span();
    }

    /**
     * @param declared the schema in the file's header
     * @param values the one by which values are written, which has the same encoding
     */
    static AvroPartWriter open(Destination destination, String part, Schema declared, Schema values, TaskContext task) {
        StoredTypes types = new StoredTypes(destination.schema(), values);
        if (!types.leftOut().isEmpty()) {
            task.warnings()
                    .warn(
                            "store " + destination.target() + " left out",
                            1,
                            () -> Diagnostic.warning(
                                            "the Avro schema has no field for " + String.join(", ", types.leftOut())
                                                    + ", which is not stored",
                                            destination.span())
                                    .withNote("fields are matched by position"));
        }
        return new AvroPartWriter(
                destination, part, declared, values, new RowConformer(destination, types.rows(), false, task), task);
    }

    /** @param allowsMore whether the relation may have further fields at its end, which are not stored */
    static void requireWidth(trotter.language.type.Schema relation, Schema avro, boolean allowsMore) {
        Schema row = PigTypes.withoutNull(avro);
        boolean isRecord = PigTypes.isRecord(row);
        int width = isRecord ? row.getFields().size() : 1;
        if (relation.known()
                && (isRecord || !row.isUnion())
                && !StoredTypes.unwraps(relation, row)
                && ((allowsMore && isRecord) ? relation.size() < width : relation.size() != width)) {
            throw Diagnostic.error(
                            "the Avro schema has " + LoadSchemas.count(width, "field") + ", but the relation has "
                                    + relation.size(),
                            null)
                    .withNote("they are matched by position: " + relation)
                    .exception();
        }
    }

    @Override
    protected void start(OutputStream out) throws IOException {
        if (settings.flag(Setting.COMPRESSION_ENABLED)
                || settings.flag(Setting.HADOOP_COMPRESSION)
                || settings.flag(Setting.OLD_HADOOP_COMPRESSION)) {
            String codec = settings.text(Setting.AVRO_CODEC);
            if (!List.of("null", "deflate", "snappy", "bzip2", "zstandard").contains(codec)) {
                throw settings.invalid(Setting.AVRO_CODEC, "deflate, snappy, bzip2, zstandard or null");
            }
            writer.setCodec(CodecFactory.fromString(codec));
        }
        // The marker is random unless it is given, and a rerun should write the same bytes.
        byte[] marker = new byte[16];
        new Random(declared.toString().hashCode()).nextBytes(marker);
        writer.create(declared, out, marker);
    }

    @Override
    protected void append(Batch conforming) throws IOException {
        try {
            for (int row = 0; row < conforming.size(); row++) {
                writer.append(conforming.row(row));
            }
        } catch (DataFileWriter.AppendWriteException failure) {
            throw failure.getCause() instanceof ScriptException explained ? explained : failure;
        }
    }

    @Override
    protected void end() throws IOException {
        writer.close();
    }

    @Override
    public void setSchema(Schema same) {}

    @Override
    public void write(Tuple row, Encoder out) throws IOException {
        writeRow(values, row, values.getName(), out);
    }

    /** A row of the relation or of a bag, which is a record or else stands for its only field. */
    private void writeRow(Schema schema, Tuple row, String name, Encoder out) throws IOException {
        if (row.isNull() && schema.getType() == Schema.Type.RECORD) {
            // A null tuple in a bag whose schema has no place for one.
            write(schema, new Tuple(new Object[schema.getFields().size()]), name, out);
        } else {
            write(schema, PigTypes.isRecord(schema) || row.size() > 1 ? row.orNull() : row.get(0), name, out);
        }
    }

    private void write(Schema schema, @Nullable Object value, String name, Encoder out) throws IOException {
        int branch = schema.isUnion() ? branchFor(schema, value) : -1;
        if (branch >= 0) {
            out.writeIndex(branch);
            write(schema.getTypes().get(branch), value, name, out);
        } else if (schema.isUnion() || !fits(schema, value, false)) {
            if (!(value instanceof Tuple wrapper) || wrapper.size() != 1) {
                throw typeMismatch(schema, value, name);
            }
            write(schema, wrapper.get(0), name, out);
        } else if (value instanceof Timestamp time) {
            writeTime(schema, time, name, out);
        } else if (value != null) {
            writePresent(schema, value, name, out);
        }
    }

    private void writeTime(Schema schema, Timestamp time, String name, Encoder out) throws IOException {
        try {
            out.writeLong(PigTypes.timeEncoding(schema).count(time));
        } catch (ArithmeticException overflow) {
            throw typeMismatch(schema, time, name);
        }
    }

    private void writePresent(Schema schema, Object value, String name, Encoder out) throws IOException {
        switch (schema.getType()) {
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case INT, LONG -> out.writeLong(((Number) value).longValue());
            case FLOAT -> out.writeFloat(((Number) value).floatValue());
            case DOUBLE -> out.writeDouble(((Number) value).doubleValue());
            case STRING -> out.writeString((String) value);
            case ENUM -> out.writeEnum(schema.getEnumOrdinal((String) value));
            case BYTES -> out.writeBytes(bytes(schema, value));
            case FIXED -> out.writeFixed(Decimals.widened(bytes(schema, value), schema.getFixedSize()));
            case RECORD -> {
                for (Schema.Field field : schema.getFields()) {
                    write(field.schema(), ((Tuple) value).get(field.pos()), field.name(), out);
                }
            }
            case ARRAY -> writeBag(schema.getElementType(), (Bag) value, name, out);
            default -> writeMap(schema.getValueType(), Values.asMap(value), name, out);
        }
    }

    private byte[] bytes(Schema schema, Object value) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return decimals.fit(value, decimal.getPrecision(), decimal.getScale())
                    .unscaledValue()
                    .toByteArray();
        }
        return value instanceof Bytes raw ? raw.array() : ValueText.of(value).getBytes(StandardCharsets.UTF_8);
    }

    private void writeBag(Schema item, Bag bag, String name, Encoder out) throws IOException {
        out.writeArrayStart();
        out.setItemCount(bag.size());
        for (Tuple row : bag) {
            out.startItem();
            writeRow(item, row, name, out);
        }
        out.writeArrayEnd();
    }

    private void writeMap(Schema values, Map<@Nullable String, @Nullable Object> map, String name, Encoder out)
            throws IOException {
        out.writeMapStart();
        out.setItemCount(map.size());
        for (Map.Entry<@Nullable String, @Nullable Object> entry : map.entrySet()) {
            out.startItem();
            out.writeString(entry.getKey());
            write(values, entry.getValue(), name, out);
        }
        out.writeMapEnd();
    }

    /** The index of the branch that fits best, or -1. */
    private int branchFor(Schema union, @Nullable Object value) {
        List<Schema> branches = union.getTypes();
        for (int i = 0; i < 2 * branches.size(); i++) {
            if (fits(branches.get(i % branches.size()), value, i < branches.size())) {
                return i % branches.size();
            }
        }
        return -1;
    }

    /** @param exactly false to let plain bytes take the text of any value, a double any number, and a record a longer tuple */
    private boolean fits(Schema schema, @Nullable Object value, boolean exactly) {
        Kind kind = PigTypes.kindOf(schema);
        if (value == null || Values.kindOf(value) != kind) {
            return value == null
                    ? kind == Kind.NULL
                    : !exactly
                            && ((kind == Kind.BYTEARRAY && schema.getType() == Schema.Type.BYTES)
                                    || (kind == Kind.LONG && value instanceof Integer)
                                    || (kind == Kind.DOUBLE && value instanceof Number)
                                    || (kind == Kind.FLOAT && value instanceof Double));
        }
        return switch (schema.getType()) {
            case ENUM -> schema.hasEnumSymbol((String) value);
            case FIXED -> !(value instanceof Bytes raw) || raw.array().length == schema.getFixedSize();
            case RECORD ->
                exactly
                        ? ((Tuple) value).size() == schema.getFields().size()
                        : ((Tuple) value).size() >= schema.getFields().size();
            default -> true;
        };
    }

    private ScriptException typeMismatch(Schema schema, @Nullable Object value, String name) {
        return Diagnostic.error(
                        (value == null ? "null" : "'" + Samples.of(value) + "'") + " does not fit the Avro field '"
                                + name + "'",
                        span)
                .withLabel(value == null ? "give it a union with \"null\", or FILTER such rows out" : null)
                .withNote("its type is " + schema)
                .exception();
    }
}
