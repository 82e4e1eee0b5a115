package org.apache.pig.data;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import org.apache.pig.impl.util.BagFormat;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.BagRows;

/** What every kind of bag does alike. The kinds differ only in how their {@link BagRows} are set up. */
public abstract class DefaultAbstractBag implements DataBag {
    private static final long serialVersionUID = 1;

    private final BagRows rows;

    public DefaultAbstractBag() {
        this(new BagRows(new ArrayList<>()));
    }

    DefaultAbstractBag(BagRows rows) {
        this.rows = rows;
    }

    /** For the engine. Apache Pig has no such method. */
    public final BagRows bagRows() {
        return rows;
    }

    @Override
    public long size() {
        return rows.size();
    }

    @Override
    public boolean isSorted() {
        return false;
    }

    @Override
    public boolean isDistinct() {
        return false;
    }

    @Override
    public Iterator<Tuple> iterator() {
        return rows.iterator();
    }

    @Override
    public void add(Tuple row) {
        rows.add(row);
    }

    @Override
    public void addAll(DataBag other) {
        addAll((Iterable<Tuple>) other);
    }

    public void addAll(Collection<Tuple> other) {
        addAll((Iterable<Tuple>) other);
    }

    public void addAll(Iterable<Tuple> other) {
        other.forEach(this::add);
    }

    @Override
    public void clear() {
        rows.clear();
    }

    @Override
    public long spill() {
        return rows.spill();
    }

    @Override
    public long getMemorySize() {
        return SizeUtil.CONTAINER_BYTES + rows.heldBytes();
    }

    @Override
    public void markStale(boolean stale) {}

    /** By size, and then by the rows in ascending order. */
    @Override
    public int compareTo(Object other) {
        if (!(other instanceof DataBag bag)) {
            return DataType.compare(this, other);
        }
        int order = Long.compare(size(), bag.size());
        if (order == 0 && bag != this) {
            Iterator<Tuple> ours = sorted(this);
            Iterator<Tuple> theirs = sorted(bag);
            while (order == 0 && ours.hasNext() && theirs.hasNext()) {
                order = DataType.compare(ours.next(), theirs.next());
            }
        }
        return order;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataBag && compareTo(other) == 0;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (Tuple row : this) {
            hash += Objects.hashCode(row);
        }
        return hash;
    }

    @Override
    public String toString() {
        return BagFormat.format(this);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        new ValueStreams.DataOutputEncoder(out).rows(size(), this);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        new ValueStreams.DataInputDecoder(in).rows(Tuple.class, this::add);
    }

    private static Iterator<Tuple> sorted(DataBag bag) {
        DataBag sorted = new SortedDataBag(null);
        sorted.addAll(bag);
        return sorted.iterator();
    }
}
