package trotter.language.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.expression.Arithmetic;
import trotter.language.expression.Comparison;
import trotter.language.syntax.Term;
import trotter.language.type.Type;
import trotter.language.value.Tuple;

/** Reads the operators of expressions and conditions, from the loosest to the tightest. */
final class TermParser {
    /** A chain such as {@code a + b + c} is as deep in the tree as it is long, and later passes recurse over it. */
    private static final int LONGEST_CHAIN = 10_000;

    private final TokenCursor cursor;
    private final OperandParser operands;
    private int chained;

    TermParser(TokenCursor cursor, AliasRenaming renaming) {
        this.cursor = cursor;
        this.operands = new OperandParser(cursor, renaming, this);
    }

    Term condition() {
        return asCondition(term());
    }

    Term term() {
        cursor.enter();
        int chainedOutside = chained;
        Term term = junction(true);
        chained = chainedOutside;
        cursor.leave();
        return term;
    }

    /** The keys after BY, where parentheses around the whole make a list and not a tuple. */
    List<Term> keys() {
        Token first = cursor.peek();
        return operands.listed(first, term());
    }

    /** A field's name or position. */
    Term column() {
        return operands.column(true);
    }

    /** A field, a range of fields or {@code *}. */
    Term columns() {
        return operands.columns();
    }

    /** In a condition {@code (true)} can only be a boolean, although it reads as a tuple. */
    static Term asCondition(Term term) {
        if (term instanceof Term.Literal literal
                && literal.value() instanceof Tuple tuple
                && tuple.size() == 1
                && tuple.get(0) instanceof Boolean truth) {
            return new Term.Literal(truth, term.span());
        }
        return term;
    }

    private Term junction(boolean or) {
        Token first = cursor.peek();
        String word = or ? "or" : "and";
        Term term = or ? junction(false) : inversion();
        if (!cursor.at(word)) {
            return term;
        }
        List<Term> all = new ArrayList<>(List.of(asCondition(term)));
        while (cursor.accept(word)) {
            chained = 0;
            all.add(asCondition(or ? junction(false) : inversion()));
        }
        return or ? new Term.Disjunction(all, cursor.from(first)) : new Term.Conjunction(all, cursor.from(first));
    }

    private Term inversion() {
        Token first = cursor.peek();
        if (!cursor.accept("not")) {
            return comparison();
        }
        cursor.enter();
        Term operand = asCondition(inversion());
        cursor.leave();
        return new Term.Inversion(operand, cursor.from(first));
    }

    private Term comparison() {
        Token first = cursor.peek();
        Term left = calculation(true);
        Comparison.Operator operator = comparisonOperator(cursor.peek());
        if (operator != null) {
            cursor.next();
            Term right = calculation(true);
            if (comparisonOperator(cursor.peek()) != null) {
                throw cursor.error("comparisons cannot be chained", cursor.peek())
                        .withLabel("write a < b AND b < c")
                        .exception();
            }
            return new Term.Compare(operator, left, right, cursor.from(first));
        }
        if (cursor.accept("matches")) {
            return new Term.Match(left, calculation(true), cursor.from(first));
        }
        if (cursor.accept("is")) {
            boolean negated = cursor.accept("not");
            cursor.expect("null", "x IS [NOT] NULL; other values are compared with == and !=");
            return new Term.NullTest(left, negated, cursor.from(first));
        }
        if (cursor.accept("in")) {
            cursor.expect("(", "x IN (1, 2, 3)");
            if (cursor.at(")")) {
                throw cursor.expected("at least one value").exception();
            }
            return new Term.In(left, cursor.listUntil(")", this::term), cursor.from(first));
        }
        return left;
    }

    private static Comparison.@Nullable Operator comparisonOperator(Token token) {
        return switch (token.key()) {
            case "==", "eq" -> Comparison.Operator.EQUAL;
            case "!=", "neq" -> Comparison.Operator.NOT_EQUAL;
            case "<", "lt" -> Comparison.Operator.LESS;
            case "<=", "lte" -> Comparison.Operator.LESS_OR_EQUAL;
            case ">", "gt" -> Comparison.Operator.GREATER;
            case ">=", "gte" -> Comparison.Operator.GREATER_OR_EQUAL;
            default -> null;
        };
    }

    private Term calculation(boolean sum) {
        Token first = cursor.peek();
        Term left = sum ? calculation(false) : unary();
        for (Arithmetic.Operator operator = operator(sum); operator != null; operator = operator(sum)) {
            lengthenChain();
            cursor.next();
            left = new Term.Calculation(operator, left, sum ? calculation(false) : unary(), cursor.from(first));
        }
        return left;
    }

    private Arithmetic.@Nullable Operator operator(boolean sum) {
        return switch (cursor.peek().key()) {
            case "+" -> sum ? Arithmetic.Operator.ADD : null;
            case "-" -> sum ? Arithmetic.Operator.SUBTRACT : null;
            case "*" -> sum ? null : Arithmetic.Operator.MULTIPLY;
            case "/" -> sum ? null : Arithmetic.Operator.DIVIDE;
            case "%" -> sum ? null : Arithmetic.Operator.MODULO;
            default -> null;
        };
    }

    private void lengthenChain() {
        if (++chained > LONGEST_CHAIN) {
            throw cursor.error("an expression chains more operators than the limit of 10,000", cursor.peek())
                    .withNote("compute it in parts, each in a FOREACH of its own")
                    .exception();
        }
    }

    private Term unary() {
        Token first = cursor.peek();
        if (first.is("-") && cursor.peek(1).kind() != Token.Kind.NUMBER) {
            cursor.next();
            return new Term.Negation(nestedUnary(), cursor.from(first));
        }
        if (!atCast()) {
            return projections();
        }
        cursor.next();
        Type type = new SchemaParser(cursor, false).type();
        cursor.close(first, ")");
        return new Term.Conversion(type, nestedUnary(), cursor.from(first));
    }

    private Term nestedUnary() {
        cursor.enter();
        Term term = unary();
        cursor.leave();
        return term;
    }

    /** Type names are reserved, so parentheses that hold nothing else, apart from brackets, are a cast. */
    private boolean atCast() {
        if (!cursor.at("(")) {
            return false;
        }
        Token inside = cursor.peek(1);
        if (SchemaParser.isTypeName(inside) && !cursor.peek(2).is(".")) {
            return true;
        }
        // A map's type may name fields. A literal map starts with a key instead.
        if (inside.is("[")
                && (SchemaParser.opensType(cursor.peek(2))
                        || SchemaParser.isTypeName(cursor.peek(2))
                        || cursor.peek(3).is(":"))) {
            return true;
        }
        if (cursor.peek(2).is(")")
                && SchemaParser.otherLanguagesType(inside) != null
                && startsOperand(cursor.peek(3))) {
            throw new SchemaParser(cursor, false).unknownType(inside).exception();
        }
        boolean typed = false;
        int open = 1;
        int ahead = 1;
        while (open > 0 && open <= TokenCursor.MAXIMUM_DEPTH) {
            Token token = cursor.peek(ahead++);
            switch (token.key()) {
                case "(", "{", "[" -> open++;
                case ")", "}", "]" -> open--;
                case "," -> {}
                default -> {
                    if (!SchemaParser.isTypeName(token)) {
                        return false;
                    }
                    typed = true;
                }
            }
        }
        return open == 0 && (typed || (ahead > 2 && startsOperand(cursor.peek(ahead))));
    }

    private static boolean startsOperand(Token token) {
        return (token.isWord() && !token.isKeyword()) || token.kind() == Token.Kind.POSITION;
    }

    /** An operand with any dots and map keys after it. */
    Term projections() {
        Token first = cursor.peek();
        Term term = operands.operand();
        while (cursor.at(".") || cursor.at("#")) {
            lengthenChain();
            if (cursor.next().is("#")) {
                term = new Term.Lookup(term, mapKey(), cursor.from(first));
            } else if (cursor.accept("(")) {
                Token open = cursor.previous();
                List<Term> fields = cursor.list(() -> operands.column(false));
                cursor.close(open, ")");
                term = new Term.Dereference(term, fields, cursor.from(first));
            } else if (cursor.at("*")) {
                throw cursor.expected("a field")
                        .withLabel("to spread out all the fields, write FLATTEN(" + first.text() + ")")
                        .exception();
            } else {
                term = new Term.Dereference(term, List.of(operands.column(false)), cursor.from(first));
            }
        }
        if (cursor.at("[")) {
            throw cursor.error("square brackets do not select", cursor.peek())
                    .withLabel("write m#'key' for a map, or t.$0 for a tuple")
                    .exception();
        }
        return term;
    }

    private @Nullable String mapKey() {
        if (cursor.accept("null")) {
            return null;
        }
        if (!cursor.at(Token.Kind.STRING)) {
            throw SyntaxAdvice.unquoted(cursor, "a map key")
                    .withNote("the key after # is a constant; it cannot come from a field")
                    .exception();
        }
        return cursor.string("a map key").text();
    }
}
