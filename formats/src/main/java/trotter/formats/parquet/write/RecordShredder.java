package trotter.formats.parquet.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.Decimals;
import trotter.formats.typed.RowConformer;
import trotter.language.type.BagType;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Lays a schema out as Parquet's columns, and hands each its part of the rows that conform to it, a vector at a time. */
final class RecordShredder {
    /** Writes the columns under one field. */
    private interface FieldWriter {
        void write(Vector values, Entries entries) throws IOException;
    }

    /** Where a field lies: the names down to it, and the levels of a value there. */
    private record Position(List<String> path, int defined, int repeated) {
        Position child(String name, FieldRepetitionType repetition) {
            List<String> longer = new ArrayList<>(path);
            longer.add(name);
            return new Position(
                    longer,
                    defined + (repetition == FieldRepetitionType.REQUIRED ? 0 : 1),
                    repeated + (repetition == FieldRepetitionType.REPEATED ? 1 : 0));
        }
    }

    private final Decimals decimals;
    private final PageCompressor compressor;
    private final PageStore store;
    private final PageBuffer body = new PageBuffer();
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<ColumnWriter> columns = new ArrayList<>();
    private final List<FieldWriter> fields;

    RecordShredder(Schema schema, Decimals decimals, PageCompressor compressor, PageStore store) {
        this.decimals = decimals;
        this.compressor = compressor;
        this.store = store;
        elements.add(new SchemaElement("pig_schema").setNum_children(schema.size()));
        fields = fields(schema, new Position(List.of(), 0, 0));
    }

    List<SchemaElement> elements() {
        return elements;
    }

    List<ColumnWriter> columns() {
        return columns;
    }

    void write(Batch rows) throws IOException {
        write(fields, rows, Entries.ofRows(rows.size()));
        for (ColumnWriter column : columns) {
            column.endRows(rows.size());
        }
    }

    /** About how much memory a {@link #flush} would free. */
    long heldBytes() {
        long bytes = body.data().length;
        for (ColumnWriter column : columns) {
            bytes += column.heldBytes();
        }
        return bytes;
    }

    void flush() throws IOException {
        for (ColumnWriter column : columns) {
            column.flush();
        }
        body.release();
    }

    private static void write(List<FieldWriter> fields, Batch rows, Entries entries) throws IOException {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).write(rows.encoded(i).loaded(), entries);
        }
    }

    private List<FieldWriter> fields(Schema schema, Position parent) {
        List<FieldWriter> writers = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            writers.add(field(schema.typeAt(i), RowConformer.nameAt(schema, i), FieldRepetitionType.OPTIONAL, parent));
        }
        return writers;
    }

    private FieldWriter field(Type type, String name, FieldRepetitionType repetition, Position parent) {
        SchemaElement element = new SchemaElement(name).setRepetition_type(repetition);
        elements.add(element);
        Position position = parent.child(name, repetition);
        FieldWriter inner;
        if (type instanceof TupleType tuple) {
            element.setNum_children(tuple.schema().size());
            inner = struct(fields(tuple.schema(), position));
        } else if (type instanceof BagType bag) {
            element.setNum_children(1).setConverted_type(ConvertedType.LIST);
            element.setLogicalType(LogicalType.LIST(new ListType()));
            inner = list(bag.schema(), position);
        } else if (type instanceof MapType map) {
            element.setNum_children(1).setConverted_type(ConvertedType.MAP);
            element.setLogicalType(LogicalType.MAP(new org.apache.parquet.format.MapType()));
            inner = map(map.value(), position);
        } else {
            StoredType stored = new StoredType(type, decimals, element);
            ColumnWriter column = new ColumnWriter(
                    stored,
                    position.defined,
                    position.repeated,
                    new ChunkWriter(stored, position.path, compressor, store),
                    body);
            columns.add(column);
            inner = (values, entries) -> column.write(entries, entries.present(values));
        }
        return (values, entries) -> inner.write(values, entries.within(values, position.defined));
    }

    private static FieldWriter struct(List<FieldWriter> fields) {
        return (values, entries) -> write(
                fields, values instanceof TupleVector tuples ? tuples.fields() : Batch.of(values.size()), entries);
    }

    private FieldWriter list(Schema rows, Position position) {
        Position items = repeatedGroup("list", 1, position);
        boolean plain = RowConformer.isPlainList(rows);
        FieldWriter item =
                field(plain ? rows.typeAt(0) : new TupleType(rows), "element", FieldRepetitionType.OPTIONAL, items);
        return (values, entries) -> {
            if (values instanceof BagVector bags) {
                item.write(
                        plain
                                ? bags.rows().column(0)
                                : new TupleVector(bags.rows(), bags.rows().nullRows()),
                        entries.items(bags, position.defined, items.repeated));
            } else {
                item.write(new NullVector(0), entries);
            }
        };
    }

    private FieldWriter map(Type value, Position position) {
        Position pairs = repeatedGroup("key_value", 2, position);
        List<FieldWriter> pair = List.of(
                field(SimpleType.CHARARRAY, "key", FieldRepetitionType.REQUIRED, pairs),
                field(value, "value", FieldRepetitionType.OPTIONAL, pairs));
        return (values, entries) -> {
            if (values instanceof MapVector maps) {
                write(pair, maps.entries().rows(), entries.items(maps.entries(), position.defined, pairs.repeated));
            } else {
                write(pair, Batch.of(0), entries);
            }
        };
    }

    private Position repeatedGroup(String name, int children, Position parent) {
        elements.add(new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(children));
        return parent.child(name, FieldRepetitionType.REPEATED);
    }
}
