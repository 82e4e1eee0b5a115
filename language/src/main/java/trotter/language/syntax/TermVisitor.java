package trotter.language.syntax;

/** A pass over every kind of {@link Term}. */
public interface TermVisitor<R> {
    R literal(Term.Literal term);

    R named(Term.Named term);

    R position(Term.Position term);

    R star(Term.Star term);

    R range(Term.Range term);

    R dereference(Term.Dereference term);

    R lookup(Term.Lookup term);

    R conversion(Term.Conversion term);

    R negation(Term.Negation term);

    R calculation(Term.Calculation term);

    R compare(Term.Compare term);

    R match(Term.Match term);

    R nullTest(Term.NullTest term);

    R in(Term.In term);

    R conjunction(Term.Conjunction term);

    R disjunction(Term.Disjunction term);

    R inversion(Term.Inversion term);

    R bincond(Term.Bincond term);

    R caseOf(Term.Case term);

    R invocation(Term.Invocation term);

    R tupleOf(Term.TupleOf term);

    R bagOf(Term.BagOf term);

    R mapOf(Term.MapOf term);
}
