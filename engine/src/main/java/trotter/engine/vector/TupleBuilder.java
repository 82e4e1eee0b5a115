package trotter.engine.vector;

import trotter.language.type.Kind;
import trotter.language.value.Tuple;

/** Builds a {@link TupleVector}. */
final class TupleBuilder extends ColumnBuilder {
    private final BatchBuilder fields;

    TupleBuilder(int expectedRows) {
        fields = new BatchBuilder(expectedRows);
    }

    @Override
    public void addNull() {
        markNull(size++);
        fields.addNulls();
    }

    @Override
    public Vector build() {
        return new TupleVector(fields.build(), nulls());
    }

    @Override
    Kind kind() {
        return Kind.TUPLE;
    }

    @Override
    void addBoxed(Object value) {
        fields.add((Tuple) value);
        size++;
    }

    @Override
    void append(Vector vector, int[] rows, int from, int to) {
        TupleVector tuples = (TupleVector) vector;
        markNulls(tuples.nulls(), rows, from, to);
        fields.append(tuples.fields(), rows, from, to);
        size += to - from;
    }

    @Override
    void append(Vector vector) {
        TupleVector tuples = (TupleVector) vector;
        markNulls(tuples.nulls(), tuples.size());
        fields.append(tuples.fields());
        size += tuples.size();
    }

    @Override
    boolean clear() {
        super.clear();
        fields.clear();
        return true;
    }

    @Override
    long bytes() {
        return fields.bytes();
    }
}
