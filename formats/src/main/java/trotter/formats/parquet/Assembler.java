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
import trotter.formats.typed.Scan;
import trotter.language.plan.Needs;
import trotter.language.type.BagType;
import trotter.language.type.MapType;

/** Builds tuples, bags and maps from the columns of their needed leaves, a whole vector at a time. */
final class Assembler {
    private final Layout layout;
    private final Scan scan;
    private final Map<Shape, LeafReader> guides = new IdentityHashMap<>();
    private final List<LeafReader> leaves = new ArrayList<>();

    Assembler(Layout layout, Scan scan) {
        this.layout = layout;
        this.scan = scan;
        chooseFields(layout.fields(), scan.needs());
    }

    List<LeafReader> leaves() {
        return leaves;
    }

    Batch assemble(int rows) {
        return fields(layout.fields(), new Levels.Slots(rows, 0, 0));
    }

    private @Nullable LeafReader chooseFields(List<Shape> fields, Needs needs) {
        LeafReader guide = null;
        for (int i = 0; i < fields.size(); i++) {
            Needs part = needs.field(i);
            guide = part == null ? guide : choose(fields.get(i), part);
        }
        return guide;
    }
    /** Returns a leaf whose levels show where the shape is null. So one is read even if no field is needed. */
    private LeafReader choose(Shape shape, Needs needs) {
        LeafReader guide;
        if (shape instanceof Shape.Struct struct) {
            guide = chooseFields(struct.fields(), needs);
            guide = guide == null ? choose(struct.fields().get(0), Needs.NO_FIELDS) : guide;
        } else if (shape instanceof Shape.Items list) {
            guide = choose(
                    list.item(),
                    list.type() instanceof BagType && list.item() instanceof Shape.Struct ? needs : Needs.WHOLE);
        } else {
            guide = new LeafReader((Shape.Leaf) shape, scan);
            leaves.add(guide);
        }
        guides.put(shape, guide);
        return guide;
    }

    private Batch fields(List<Shape> fields, Levels.Slots slots) {
        Vector[] columns = new Vector[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = vector(fields.get(i), slots);
        }
        return Batch.of(slots.count(), columns);
    }

    private Vector vector(Shape shape, Levels.Slots slots) {
        LeafReader guide = guides.get(shape);
        if (guide == null) {
            return new NullVector(slots.count());
        }
        Levels levels = guide.levels();
        if (shape instanceof Shape.Leaf leaf) {
            return levels.withNulls(guide.values(), slots, leaf.defined());
        }
        if (shape instanceof Shape.Struct struct) {
            return new TupleVector(fields(struct.fields(), slots), levels.nulls(slots, struct.defined()));
        }
        Shape.Items list = (Shape.Items) shape;
        int[] lengths = levels.lengths(slots, list);
        Levels.Slots items =
                new Levels.Slots((int) Rows.sum(lengths, lengths.length), list.defined() + 1, list.repeated());
        Batch rows = list.item() instanceof Shape.Struct struct
                ? fields(struct.fields(), items)
                        .withNullRows(struct.defined() > items.defined() ? levels.nulls(items, struct.defined()) : null)
                : Batch.of(items.count(), vector(list.item(), items));
        BagVector bags = BagVector.consecutive(slots.count(), rows, lengths, levels.nulls(slots, list.defined()));
        return list.type() instanceof MapType ? scan.maps(bags) : bags;
    }
}
