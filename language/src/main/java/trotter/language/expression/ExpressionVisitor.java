package trotter.language.expression;

/** A pass over every kind of expression. It has no defaults, so the compiler finds what a new kind breaks. */
public interface ExpressionVisitor<R> {
    R column(Column expression);

    R tail(Tail expression);

    R spread(Spread expression);

    R constant(Constant expression);

    R scalarRow(ScalarRow expression);

    R cast(Cast expression);

    R arithmetic(Arithmetic expression);

    R negate(Negate expression);

    R comparison(Comparison expression);

    R inList(InList expression);

    R matches(Matches expression);

    R isNull(IsNull expression);

    R not(Not expression);

    R and(And expression);

    R or(Or expression);

    R conditional(Conditional expression);

    R speculative(Speculative expression);

    R makeTuple(MakeTuple expression);

    R tupleField(TupleField expression);

    R mapLookup(MapLookup expression);

    R call(Call expression);

    R bagProject(BagProject expression);

    R bagFilter(BagFilter expression);

    R bagUnnest(BagUnnest expression);

    R bagSort(BagSort expression);

    R bagLimit(BagLimit expression);

    R bagDistinct(BagDistinct expression);

    R bagCross(BagCross expression);
}
