package trotter.engine.builtin.call;

import trotter.engine.cast.Casts;
import trotter.engine.function.Accumulator;
import trotter.engine.function.Kernel;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.LargeBag;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.VectorBuilder;
import trotter.language.catalog.Binding;
import trotter.language.expression.Cast;
import trotter.language.type.SimpleType;

/** Calls an aggregate function on a column of bags, by giving its accumulator each bag as a group. */
public record AggregateKernel(Definition definition, int overload, CallSite site) implements Kernel {
    @Override
    public Vector apply(Batch arguments) {
        Vector results = foldAll(arguments.column(0));
        return results instanceof NumberVector || !site.function().isLongSum()
                ? results
                : new Casts(site.task(), site.span(), Cast.Mode.IMPLICIT)
                        .cast(results, SimpleType.LONG, SimpleType.LONG);
    }

    private Vector foldAll(Vector column) {
        if (!LargeBag.isIn(column)) {
            return fold(site.bags(column));
        }
        VectorBuilder results = new VectorBuilder();
        for (int row = 0; row < column.size(); row++) {
            results.append(
                    column.get(row) instanceof LargeBag bag
                            ? fold(bag)
                            : fold(site.bags(column.gather(new int[] {row}, 1))));
        }
        return results.build();
    }

    private Vector fold(LargeBag bag) {
        Accumulator accumulator = definition.accumulator(overload, site);
        bag.batches().forEach(rows -> accumulator.add(rows, new int[rows.size()], 1));
        return accumulator.results(1);
    }

    private Vector fold(BagVector bags) {
        Batch all = bags.rows();
        if (site.function().has(Binding.Trait.READS_FIRST_FIELD)) {
            all = all.withWidth(1);
        } else if (site.function().has(Binding.Trait.READS_NO_FIELD)) {
            all = all.withWidth(0);
        }
        int size = bags.size();

        Accumulator accumulator = definition.accumulator(overload, site);
        accumulator.addBags(bags.withRows(all));
        Vector results = accumulator.results(size);
        if (bags.nulls() == null) {
            return results;
        }
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            rows[row] = bags.isNull(row) ? -1 : row;
        }
        return results.gather(rows, size);
    }
}
