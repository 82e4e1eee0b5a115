package trotter.compat.python;

import com.google.common.collect.Lists;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;
import org.python.core.PyObject;
import trotter.engine.spill.SpilledBag;
import trotter.engine.vector.Batch;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/**
 * The items of a Jython list whose bag is too large to convert at once. A row is converted each time that it is read. If
 * the list is changed, all its rows are converted and kept.
 */
final class LargeBagList extends AbstractList<PyObject> implements RandomAccess {
    private final Bag bag;

    /** For a bag on disk, the row at which each batch starts, as far as they have been read. */
    private final List<Integer> starts = new ArrayList<>(List.of(0));

    private Batch batch = Batch.of(0);
    private int batchStart;
    private @Nullable List<PyObject> changed;

    LargeBagList(Bag bag) {
        this.bag = bag instanceof SpilledBag || bag instanceof Bag.Listed ? bag : Bag.of(Lists.newArrayList(bag));
    }

    @Override
    public int size() {
        return changed == null ? Math.toIntExact(bag.size()) : changed.size();
    }

    @Override
    public PyObject get(int index) {
        return changed == null ? JythonValues.toPython(row(index).orNull()) : changed.get(index);
    }

    @Override
    public PyObject set(int index, PyObject item) {
        return converted().set(index, item);
    }

    @Override
    public void add(int index, PyObject item) {
        converted().add(index, item);
    }

    @Override
    public PyObject remove(int index) {
        return converted().remove(index);
    }

    private List<PyObject> converted() {
        changed = changed == null ? new ArrayList<>(this) : changed;
        return changed;
    }

    private Tuple row(int index) {
        if (!(bag instanceof SpilledBag spilled)) {
            return ((Bag.Listed) bag).rows().get(index);
        }
        while (index < batchStart || index >= batchStart + batch.size()) {
            int found = Collections.binarySearch(starts, index);
            int number = found >= 0 ? found : ~found - 1;
            batch = spilled.batches().batch(number);
            batchStart = starts.get(number);
            if (number == starts.size() - 1) {
                starts.add(batchStart + batch.size());
            }
        }
        return batch.row(index - batchStart);
    }
}
