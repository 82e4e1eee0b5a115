package trotter.language.plan;

import java.io.Serializable;
import java.util.List;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.expression.Expression;
import trotter.language.expression.Or;
import trotter.language.type.Schema;

/**
 * Reads a location. A known schema pads, cuts and casts each row.
 *
 * @param id the same for every rewritten copy of one LOAD
 * @param declared whether the script gave a schema with AS
 * @param requiredColumns what later steps read; the loader may leave the rest null
 * @param predicates conditions that later steps apply, so the loader may skip rows that fail one
 * @param scan differs between copies that each read the input for themselves
 * @param forSeveral whether the predicate joins those of several filters, which most users' loaders are not given
 */
public record Load(
        int id,
        Location location,
        FunctionSpec loader,
        Schema schema,
        boolean declared,
        RequiredColumns requiredColumns,
        List<Expression> predicates,
        Label label,
        int scan,
        boolean forSeveral)
        implements Plan, Serializable {
    public Load(
            int id,
            Location location,
            FunctionSpec loader,
            Schema schema,
            boolean declared,
            RequiredColumns requiredColumns,
            List<Expression> predicates,
            Label label) {
        this(id, location, loader, schema, declared, requiredColumns, predicates, label, 0, false);
    }

    public Load withScan(int scan) {
        return new Load(id, location, loader, schema, declared, requiredColumns, predicates, label, scan, forSeveral);
    }

    public Load withRequiredColumns(RequiredColumns requiredColumns) {
        return new Load(id, location, loader, schema, declared, requiredColumns, predicates, label, scan, forSeveral);
    }

    public Load withPredicates(List<Expression> predicates) {
        return new Load(id, location, loader, schema, declared, requiredColumns, predicates, label, scan, false);
    }

    /** @param choices what each of the filters that read this LOAD wants */
    public Load withAnyOf(List<Expression> choices) {
        return new Load(
                id, location, loader, schema, declared, requiredColumns, List.of(new Or(choices)), label, scan, true);
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public Plan withInputs(List<Plan> inputs) {
        return this;
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.load(this);
    }
}
