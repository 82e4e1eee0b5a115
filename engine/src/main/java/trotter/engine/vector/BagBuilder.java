package trotter.engine.vector;

import java.util.Arrays;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Builds a {@link BagVector} or a {@link MapVector}. */
final class BagBuilder extends ColumnBuilder {
    private final Kind kind;
    private final BatchBuilder members = new BatchBuilder();
    private int[] lengths = new int[0];

    BagBuilder(Kind kind) {
        this.kind = kind;
    }

    @Override
    public void addNull() {
        markNull(size);
        addLength(0);
    }

    @Override
    public Vector build() {
        BagVector bags = BagVector.consecutive(size, members.build(), lengths, nulls());
        return kind == Kind.MAP ? new MapVector(bags) : bags;
    }

    @Override
    Kind kind() {
        return kind;
    }

    @Override
    void addBoxed(Object value) {
        int before = members.size();
        if (value instanceof Bag bag) {
            bag.forEach(members::add);
        } else {
            Values.asMap(value).forEach((key, item) -> members.add(Tuple.of(key, item)));
        }
        addLength(members.size() - before);
    }

    @Override
    void append(Vector vector, int[] rows, int from, int to) {
        BagVector source = vector instanceof MapVector maps ? maps.entries() : (BagVector) vector;
        markNulls(source.nulls(), rows, from, to);
        BagVector picked =
                source.gather(Arrays.copyOfRange(rows, from, to), to - from).compact();
        members.append(picked.rows());
        for (int i = 0; i < picked.size(); i++) {
            addLength(picked.lengths()[i]);
        }
    }

    @Override
    long bytes() {
        return members.bytes() + (long) Integer.BYTES * lengths.length;
    }

    private void addLength(int length) {
        if (size == lengths.length) {
            lengths = Arrays.copyOf(lengths, grown(size, size + 1L));
        }
        lengths[size++] = length;
    }
}
