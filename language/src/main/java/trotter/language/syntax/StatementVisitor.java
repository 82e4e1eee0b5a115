package trotter.language.syntax;

/** A pass over every kind of {@link Statement}. */
public interface StatementVisitor<R> {
    R assignment(Statement.Assignment statement);

    R split(Statement.Split statement);

    R store(Statement.Store statement);

    R assertion(Statement.Assert statement);

    R defineFunction(Statement.DefineFunction statement);

    R defineCommand(Statement.DefineCommand statement);

    R register(Statement.Register statement);

    R setProperty(Statement.SetProperty statement);

    R dump(Statement.Dump statement);

    R show(Statement.Show statement);

    R describe(Statement.Describe statement);

    R explain(Statement.Explain statement);

    R illustrate(Statement.Illustrate statement);

    R runScript(Statement.RunScript statement);

    R command(Statement.Command statement);

    R invalid(Statement.Invalid statement);
}
