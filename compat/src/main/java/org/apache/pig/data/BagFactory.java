package org.apache.pig.data;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes bags. */
public abstract class BagFactory {
    protected BagFactory() {}

    public static BagFactory getInstance() {
        return DefaultBagFactory.INSTANCE;
    }

    /** There is one factory, so there is nothing to forget. */
    public static void resetSelf() {}

    public abstract DataBag newDefaultBag();

    public abstract DataBag newDefaultBag(List<Tuple> rows);

    public abstract DataBag newLimitedSortedBag(@Nullable Comparator<Tuple> order, long limit);

    public abstract DataBag newSortedBag(@Nullable Comparator<Tuple> order);

    public abstract DataBag newDistinctBag();

    public DataBag newDistinctBag(Set<Tuple> rows) {
        return new DistinctDataBag(rows);
    }

    /** Bags watch their own size, so nothing keeps a list of them. */
    protected void registerBag(DataBag bag) {}
}
