package trotter.formats.parquet;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.formats.typed.FileScan;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.BagType;
import trotter.language.type.MapType;

/** Builds tuples, bags and maps from the columns of their needed leaves, a whole vector at a time. */
final class RecordAssembler {
    private final SchemaReader layout;
    private final FileScan scan;
    private final Map<ParquetType, ColumnReader> guides = new IdentityHashMap<>();
    private final List<ColumnReader> leaves = new ArrayList<>();

    RecordAssembler(SchemaReader layout, FileScan scan) {
        this.layout = layout;
        this.scan = scan;
        chooseFields(layout.fields(), scan.requiredColumns());
    }

    List<ColumnReader> leaves() {
        return leaves;
    }

    Batch assemble(int rows) {
        return fields(layout.fields(), new Levels.Slots(rows, 0, 0));
    }

    private @Nullable ColumnReader chooseFields(List<ParquetType> fields, RequiredColumns requiredColumns) {
        ColumnReader guide = null;
        for (int i = 0; i < fields.size(); i++) {
            RequiredColumns part = requiredColumns.field(i);
            guide = part == null ? guide : choose(fields.get(i), part);
        }
        return guide;
    }
    /**
     * Chooses the columns to read for a type, and returns one whose levels show where the value is null. That column is
     * read even if no field is required.
     */
    private ColumnReader choose(ParquetType shape, RequiredColumns requiredColumns) {
        ColumnReader guide;
        if (shape instanceof ParquetType.Struct struct) {
            guide = chooseFields(struct.fields(), requiredColumns);
            guide = guide == null ? choose(struct.fields().get(0), RequiredColumns.NO_FIELDS) : guide;
        } else if (shape instanceof ParquetType.Items list) {
            guide = choose(
                    list.item(),
                    list.type() instanceof BagType && list.item() instanceof ParquetType.Struct
                            ? requiredColumns
                            : RequiredColumns.WHOLE);
        } else {
            guide = new ColumnReader((ParquetType.Leaf) shape, scan);
            leaves.add(guide);
        }
        guides.put(shape, guide);
        return guide;
    }

    private Batch fields(List<ParquetType> fields, Levels.Slots slots) {
        Vector[] columns = new Vector[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = vector(fields.get(i), slots);
        }
        return Batch.of(slots.count(), columns);
    }

    private Vector vector(ParquetType shape, Levels.Slots slots) {
        ColumnReader guide = guides.get(shape);
        if (guide == null) {
            return new NullVector(slots.count());
        }
        Levels levels = guide.levels();
        if (shape instanceof ParquetType.Leaf leaf) {
            return levels.withNulls(guide.values(), slots, leaf.defined());
        }
        if (shape instanceof ParquetType.Struct struct) {
            return new TupleVector(fields(struct.fields(), slots), levels.nulls(slots, struct.defined()));
        }
        ParquetType.Items list = (ParquetType.Items) shape;
        int[] lengths = levels.lengths(slots, list);
        Levels.Slots items =
                new Levels.Slots((int) Rows.sum(lengths, lengths.length), list.defined() + 1, list.repeated());
        Batch rows = list.item() instanceof ParquetType.Struct struct
                ? fields(struct.fields(), items)
                        .withNullRows(struct.defined() > items.defined() ? levels.nulls(items, struct.defined()) : null)
                : Batch.of(items.count(), vector(list.item(), items));
        BagVector bags = BagVector.consecutive(slots.count(), rows, lengths, levels.nulls(slots, list.defined()));
        return list.type() instanceof MapType ? scan.maps(bags) : bags;
    }
}
