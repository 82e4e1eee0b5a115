package org.apache.pig.data;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one factory of bags. */
public class DefaultBagFactory extends BagFactory {
    static final BagFactory INSTANCE = new DefaultBagFactory();

    DefaultBagFactory() {}

    @Override
    public DataBag newDefaultBag() {
        return new DefaultDataBag();
    }

    @Override
    public DataBag newDefaultBag(List<Tuple> rows) {
        return new DefaultDataBag(rows);
    }

    @Override
    public DataBag newLimitedSortedBag(@Nullable Comparator<Tuple> order, long limit) {
        return new LimitedSortedDataBag(order, limit);
    }

    @Override
    public DataBag newSortedBag(@Nullable Comparator<Tuple> order) {
        return new SortedDataBag(order);
    }

    @Override
    public DataBag newDistinctBag() {
        return new DistinctDataBag();
    }
}
