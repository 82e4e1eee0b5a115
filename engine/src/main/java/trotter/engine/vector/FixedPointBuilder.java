package trotter.engine.vector;

import trotter.language.type.Kind;

/** Builds a {@link FixedPointVector}. */
final class FixedPointBuilder extends ColumnBuilder {
    final Unit unit;
    private final NumberBuilder counts;

    FixedPointBuilder(Unit unit, int expectedRows) {
        this.unit = unit;
        this.counts = new NumberBuilder(Kind.LONG, expectedRows);
    }

    void add(long count) {
        counts.addLong(count);
        size++;
    }

    @Override
    public void addNull() {
        counts.addNull();
        size++;
    }

    @Override
    public Vector build() {
        return new FixedPointVector(unit, counts.build());
    }

    @Override
    Kind kind() {
        return unit.kind();
    }

    @Override
    void addBoxed(Object value) {
        add(unit.unbox(value));
    }

    @Override
    void append(Vector vector, int[] rows, int from, int to) {
        counts.append(((FixedPointVector) vector).counts(), rows, from, to);
        size = counts.size;
    }

    @Override
    void append(Vector vector) {
        counts.append(((FixedPointVector) vector).counts());
        size = counts.size;
    }

    @Override
    boolean clear() {
        super.clear();
        return counts.clear();
    }

    @Override
    long bytes() {
        return counts.bytes();
    }
}
