package trotter.formats.avro;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesBuilder;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.formats.typed.FileScan;
import trotter.language.type.Kind;

/** Decodes records into columns. Plain numbers and text are never boxed, and fields that are not needed are skipped. */
final class RecordColumns implements DatumReader<RecordColumns> {
    private Schema.Field[] order = {};
    private @Nullable Collector[] collectors = {};
    private @Nullable ResolvingDecoder resolver;
    /** The branches of the union that wraps each record, if there is one. */
    private @Nullable List<Schema> branches;

    private int[] places = {};
    private int width;
    private int size;
    private long bytes;

    void start(SchemaResolution resolution, AvroValueDecoder decoder, FileScan scan) throws IOException {
        Schema stored = resolution.stored();
        Schema wanted = resolution.wanted();
        Schema values = resolution.values();
        branches = values.isUnion() && PigTypes.isRecord(values) ? values.getTypes() : null;
        List<Schema.Field> fields = wanted.getFields();
        width = fields.size();
        // A resolver does its own skipping, of the fields that it is not asked for.
        places = IntStream.range(0, width)
                .filter(i -> wanted == stored || scan.requiredColumns().includes(i))
                .toArray();
        order = fields.toArray(new Schema.Field[0]);
        if (wanted != stored) {
            List<Schema.Field> asked = Arrays.stream(places)
                    .mapToObj(i -> AvroSchemas.copy(fields.get(i)))
                    .toList();
            Schema narrowed = Schema.createRecord(wanted.getName(), null, wanted.getNamespace(), false, asked);
            resolver = DecoderFactory.get().resolvingDecoder(Schema.applyAliases(stored, wanted), narrowed, null);
        }
        collectors = new Collector[width];
        for (int i = 0; i < width; i++) {
            collectors[i] = scan.requiredColumns().includes(i)
                    ? new Collector(fields.get(i).schema(), decoder, scan)
                    : null;
        }
    }

    int size() {
        return size;
    }
    /** About how many bytes it holds. */
    long bytes() {
        return bytes;
    }

    Batch take() {
        Vector[] columns = new Vector[width];
        for (int i = 0; i < width; i++) {
            Collector collector = collectors[i];
            columns[i] = collector == null ? new NullVector(size) : collector.take();
            // A damaged record may have left values in its first columns.
            columns[i] = columns[i].size() > size ? columns[i].gather(Rows.range(0, size), size) : columns[i];
        }
        Batch rows = Batch.of(size, columns);
        size = 0;
        bytes = 0;
        return rows;
    }

    @Override
    public void setSchema(Schema stored) {}

    @Override
    public RecordColumns read(RecordColumns unused, Decoder stored) throws IOException {
        if (branches != null && branches.get(stored.readIndex()).getType() == Schema.Type.NULL) {
            Arrays.stream(collectors).filter(Objects::nonNull).forEach(Collector::addNull);
            size++;
            return this;
        }
        Decoder in = resolver == null ? stored : resolver.configure(stored);
        for (Schema.Field field : resolver == null ? order : resolver.readFieldOrder()) {
            Collector collector = collectors[places[field.pos()]];
            if (collector == null) {
                GenericDatumReader.skip(field.schema(), in);
            } else {
                bytes += collector.add(in);
            }
        }
        if (resolver != null) {
            resolver.drain();
        }
        size++;
        return this;
    }

    private static final class Collector {
        private final Schema declared;
        private final Schema schema;
        private final Kind kind;
        private final AvroValueDecoder decoder;
        private final FileScan scan;
        private final VectorSource source;
        private Utf8 buffer = new Utf8();
        private NumberBuilder numbers;
        private BytesBuilder text = new BytesBuilder(Kind.BYTEARRAY, 0);
        private VectorBuilder others = new VectorBuilder();

        private enum VectorSource {
            NUMBERS,
            TEXT,
            OTHERS
        }

        Collector(Schema declared, AvroValueDecoder decoder, FileScan scan) {
            this.declared = declared;
            this.schema = PigTypes.withoutNull(declared);
            this.kind = PigTypes.kindOf(schema);
            this.decoder = decoder;
            this.scan = scan;
            numbers = new NumberBuilder(kind, 0);
            source = NumberVector.holds(kind) && !schema.isUnion()
                    ? VectorSource.NUMBERS
                    : schema.getType() == Schema.Type.STRING ? VectorSource.TEXT : VectorSource.OTHERS;
        }
        /** Returns about how many bytes the value takes. */
        long add(Decoder in) throws IOException {
            if (source == VectorSource.OTHERS) {
                Object value = decoder.read(declared, in);
                others.add(value);
                return ObjectVector.bytesOf(value);
            }
            if (declared.isUnion() && declared.getTypes().get(in.readIndex()) != schema) {
                in.readNull();
                addNull();
                return Long.BYTES;
            }
            switch (kind) {
                case BOOLEAN -> numbers.addLong(in.readBoolean() ? 1 : 0);
                case INT -> numbers.addLong(in.readInt());
                case LONG -> numbers.addLong(in.readLong());
                case FLOAT -> numbers.addDouble(in.readFloat());
                case DOUBLE -> numbers.addDouble(in.readDouble());
                default -> {
                    buffer = in.readString(buffer);
                    text.add(buffer.getBytes(), 0, buffer.getByteLength());
                    return Long.BYTES + (long) buffer.getByteLength();
                }
            }
            return Long.BYTES;
        }

        void addNull() {
            switch (source) {
                case NUMBERS -> numbers.addNull();
                case TEXT -> text.addNull();
                case OTHERS -> others.add(null);
            }
        }

        Vector take() {
            Vector values = switch (source) {
                case NUMBERS -> numbers.build();
                case TEXT -> scan.text(text.build());
                case OTHERS -> others.build();
            };
            numbers = new NumberBuilder(kind, numbers.size());
            text = new BytesBuilder(Kind.BYTEARRAY, text.size());
            others = new VectorBuilder(others.size());
            return values;
        }
    }
}
