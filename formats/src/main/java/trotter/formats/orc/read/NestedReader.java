package trotter.formats.orc.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;

/** A struct, list, map or union, which is decoded at once with those columns inside it that are needed. */
final class NestedReader extends ColumnReader {
    /** The lengths of lists or maps, or the branches that a union's values take. A struct has none. */
    private final @Nullable RunDecoder runs;

    private final @Nullable ColumnReader[] children;

    NestedReader(Stripe stripe, OrcType type) {
        super(stripe, type);
        runs = switch (type.category()) {
            case STRUCT -> null;
            case UNION -> indexed(RunDecoder.ofBytes(stripe.stream(type, Stripe.DATA)));
            default -> indexed(stripe.integers(type, Stripe.LENGTH, false));
        };
        children = stripe.readers(type);
    }

    @Override
    Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException {
        if (runs == null) {
            return new TupleVector(rows(count, nulls), nulls);
        }
        long[] numbers = spread(runs.read(values), nulls);
        if (type.category() == OrcType.Category.UNION) {
            return union(numbers, nulls);
        }
        int[] lengths = lengths(numbers);
        Batch items = rows((int) Rows.sum(lengths, count), null);
        if (type.category() == OrcType.Category.MAP) {
            return stripe.scan().maps(BagVector.consecutive(count, items, lengths, nulls));
        }
        if (type.children().get(0).category() == OrcType.Category.STRUCT
                && items.column(0) instanceof TupleVector tuples) {
            items = tuples.fields().withNullRows(tuples.nulls());
        }
        return BagVector.consecutive(count, items, lengths, nulls);
    }

    private Batch rows(int count, boolean @Nullable [] absent) throws IOException {
        Vector[] columns = new Vector[children.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = child(i, count, absent);
        }
        return Batch.of(count, columns);
    }

    private Vector child(int index, int count, boolean @Nullable [] absent) throws IOException {
        ColumnReader child = children[index];
        return child == null ? new NullVector(count) : child.read(count, absent).flat();
    }

    private Vector union(long[] tags, boolean @Nullable [] nulls) throws IOException {
        Vector[] branches = new Vector[children.length];
        for (int branch = 0; branch < branches.length; branch++) {
            boolean[] absent = new boolean[tags.length];
            for (int row = 0; row < tags.length; row++) {
                absent[row] = tags[row] != branch || (nulls != null && nulls[row]);
            }
            branches[branch] = child(branch, tags.length, absent);
        }
        VectorBuilder values = new VectorBuilder(tags.length);
        for (int row = 0; row < tags.length; row++) {
            RunDecoder.require(tags[row] >= 0 && tags[row] < branches.length);
            values.add(branches[(int) tags[row]].get(row));
        }
        return values.build();
    }

    @Override
    boolean canSeek(int group) {
        boolean can = super.canSeek(group);
        for (ColumnReader child : children) {
            can &= child == null || child.canSeek(group);
        }
        return can;
    }

    @Override
    void seek(int group) throws IOException {
        super.seek(group);
        for (ColumnReader child : children) {
            if (child != null) {
                child.seek(group);
            }
        }
    }
}
