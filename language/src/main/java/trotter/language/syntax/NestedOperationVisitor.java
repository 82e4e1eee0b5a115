package trotter.language.syntax;

/** A pass over every kind of {@link NestedOperation}. */
public interface NestedOperationVisitor<R> {
    R value(NestedOperation.Value operation);

    R filter(NestedOperation.Filter operation);

    R order(NestedOperation.Order operation);

    R distinct(NestedOperation.Distinct operation);

    R limit(NestedOperation.Limit operation);

    R cross(NestedOperation.Cross operation);

    R foreach(NestedOperation.Foreach operation);
}
