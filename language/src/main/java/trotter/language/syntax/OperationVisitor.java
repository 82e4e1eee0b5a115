package trotter.language.syntax;

/** A pass over every kind of {@link Operation}. */
public interface OperationVisitor<R> {
    R reference(Operation.Reference operation);

    R previous(Operation.Previous operation);

    R parallel(Operation.Parallel operation);

    R load(Operation.Load operation);

    R filter(Operation.Filter operation);

    R foreach(Operation.Foreach operation);

    R group(Operation.Group operation);

    R cube(Operation.Cube operation);

    R join(Operation.Join operation);

    R cross(Operation.Cross operation);

    R union(Operation.Union operation);

    R distinct(Operation.Distinct operation);

    R order(Operation.Order operation);

    R rank(Operation.Rank operation);

    R limit(Operation.Limit operation);

    R sample(Operation.Sample operation);

    R stream(Operation.Stream operation);

    R nativeJob(Operation.Native operation);
}
