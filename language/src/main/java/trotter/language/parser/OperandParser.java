package trotter.language.parser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Name;
import trotter.language.syntax.Term;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Reads the operands of expressions: literals, fields, calls, CASE and anything in brackets. */
final class OperandParser {
    private static final String CASE_FORM = "CASE [x] WHEN test THEN value ... [ELSE value] END";

    private final TokenCursor cursor;
    private final AliasRenaming renaming;
    private final TermParser terms;
    private @Nullable Term lastNegative;
    private @Nullable Parentheses lastParentheses;

    private record Parentheses(Token open, List<Term> items, Term meaning) {}

    OperandParser(TokenCursor cursor, AliasRenaming renaming, TermParser terms) {
        this.cursor = cursor;
        this.renaming = renaming;
        this.terms = terms;
    }

    /** The items of a term just read, if all of it was one pair of parentheses; otherwise the term alone. */
    List<Term> listed(Token first, Term term) {
        Parentheses last = lastParentheses;
        return last != null && last.open == first && last.meaning == term && !last.items.isEmpty()
                ? last.items
                : List.of(term);
    }

    Term operand() {
        Token first = cursor.peek();
        if (first.kind() == Token.Kind.STRING) {
            return literal(cursor.string("a string").text(), first);
        }
        if (first.kind() == Token.Kind.NUMBER) {
            return literal(LiteralValues.number(cursor, cursor.next(), false), first);
        }
        if (first.is("-") && cursor.peek(1).kind() == Token.Kind.NUMBER) {
            cursor.next();
            lastNegative = literal(LiteralValues.number(cursor, cursor.next(), true), first);
            return lastNegative;
        }
        return switch (first.key()) {
            case "(" -> parentheses(cursor.next());
            case "{" -> bag(cursor.next());
            case "[" -> map(cursor.next());
            case "null" -> literal(null, cursor.next());
            case "true", "false" -> literal(first.is("true"), cursor.next());
            case "case" -> caseOf(cursor.next());
            case "flatten" ->
                throw cursor.error("FLATTEN cannot be part of an expression", first)
                        .withLabel("it must be a whole item of GENERATE")
                        .exception();
            case "distinct" ->
                throw cursor.error("DISTINCT cannot be part of an expression", first)
                        .withNote("use a block: FOREACH g { d = DISTINCT a.x; GENERATE COUNT(d); }")
                        .exception();
            default -> atCall() ? call() : value();
        };
    }

    private Term literal(@Nullable Object value, Token first) {
        return new Term.Literal(value, cursor.from(first));
    }

    private Term value() {
        if (!cursor.peek().isWord() && !cursor.at(Token.Kind.POSITION) && !cursor.at("*") && !cursor.at("..")) {
            throw cursor.expected("a value").exception();
        }
        return columns();
    }

    Term columns() {
        Token first = cursor.peek();
        if (cursor.accept("*")) {
            return new Term.Star(cursor.span(first));
        }
        if (cursor.accept("..")) {
            return new Term.Range(null, column(true), cursor.from(first));
        }
        Term column = column(true);
        if (!cursor.accept("..")) {
            return column;
        }
        return new Term.Range(column, atColumn() ? column(true) : null, cursor.from(first));
    }

    private boolean atColumn() {
        return cursor.at(Token.Kind.POSITION) || cursor.peek().isName() || cursor.at("group");
    }

    /** @param mayBeAlias false after a dot */
    Term column(boolean mayBeAlias) {
        Token token = cursor.peek();
        if (!atColumn()) {
            throw (token.isWord() ? SyntaxAdvice.reserved(cursor, token, "a field") : cursor.expected("a field"))
                    .exception();
        }
        cursor.next();
        if (token.kind() == Token.Kind.POSITION) {
            return new Term.Position(LiteralValues.position(cursor, token), cursor.span(token));
        }
        return new Term.Named(token.is("group") ? token.text() : renaming.field(token, mayBeAlias), cursor.span(token));
    }

    private boolean atCall() {
        int ahead = 0;
        while (cursor.peek(ahead).isWord()
                && (cursor.peek(ahead + 1).is(".") || cursor.peek(ahead + 1).is("$"))) {
            ahead += 2;
        }
        return cursor.peek(ahead).isWord() && cursor.peek(ahead + 1).is("(");
    }

    private Term call() {
        Token first = cursor.peek();
        Name function = FunctionParser.dottedName(cursor);
        cursor.expect("(");
        if (first.is("cast") && cursor.peek(1).is("as")) {
            throw cursor.error("Pig Latin has no CAST(x AS type)", first)
                    .withLabel("write (type) x")
                    .exception();
        }
        Term.Invocation call = new Term.Invocation(function, cursor.listUntil(")", terms::term), cursor.from(first));
        return cursor.accept("over") ? new WindowParser(cursor, terms).over(call, first) : call;
    }

    private Term parentheses(Token open) {
        List<Term> items = cursor.at(")") ? List.of() : cursor.list(terms::term);
        if (items.size() == 1 && cursor.accept("?")) {
            Term ifTrue = terms.term();
            cursor.expect(":", "(condition ? a : b)");
            Term ifFalse = terms.term();
            cursor.close(open, ")");
            return new Term.Bincond(TermParser.asCondition(items.get(0)), ifTrue, ifFalse, cursor.from(open));
        }
        cursor.close(open, ")");
        Term meaning = items.size() == 1 && isOnlyGrouped(items.get(0)) ? items.get(0) : tuple(items, open);
        lastParentheses = new Parentheses(open, items, meaning);
        return meaning;
    }

    /** As in Apache Pig, {@code (5)} and {@code (*)} are tuples, while {@code (x)} and {@code (-5)} are not. */
    private boolean isOnlyGrouped(Term item) {
        return item == lastNegative
                || !(item instanceof Term.Literal || item instanceof Term.Star || item instanceof Term.Range);
    }

    private Term tuple(List<Term> items, Token open) {
        @Nullable Object[] values = new Object[items.size()];
        for (int i = 0; i < values.length; i++) {
            if (!(items.get(i) instanceof Term.Literal literal)) {
                return new Term.TupleOf(items, cursor.from(open));
            }
            values[i] = literal.value();
        }
        return literal(new Tuple(values), open);
    }

    private Term bag(Token open) {
        List<Term> items = cursor.listUntil("}", terms::term);
        List<Tuple> rows = new ArrayList<>();
        for (Term item : items) {
            if (!(item instanceof Term.Literal literal && literal.value() instanceof Tuple row)) {
                return new Term.BagOf(items, cursor.from(open));
            }
            rows.add(row);
        }
        return literal(Bag.of(rows), open);
    }

    private Term map(Token open) {
        if (!cursor.at("]") && !(cursor.at(Token.Kind.STRING) && cursor.peek(1).is("#"))) {
            return new Term.MapOf(cursor.listUntil("]", terms::term), cursor.from(open));
        }
        // Apache Pig keeps a map literal in a HashMap, whose order shows when it is printed.
        Map<String, @Nullable Object> entries = new HashMap<>();
        for (MapEntry entry : cursor.listUntil("]", this::entry)) {
            entries.put(entry.key, entry.value);
        }
        return literal(entries, open);
    }

    private record MapEntry(String key, @Nullable Object value) {}

    private MapEntry entry() {
        String key = cursor.string("a map key").text();
        cursor.expect("#", "['key'#value, ...]");
        Term value = terms.term();
        if (!(value instanceof Term.Literal literal)) {
            throw Diagnostic.error("a map written with # holds only literals", value.span())
                    .withLabel("to compute a value, write ['key', value]")
                    .exception();
        }
        return new MapEntry(key, literal.value());
    }

    private Term caseOf(Token first) {
        Term subject = cursor.at("when") ? null : terms.term();
        List<Term.When> branches = new ArrayList<>();
        do {
            cursor.expect("when", CASE_FORM);
            Term test = subject == null ? terms.condition() : terms.term();
            cursor.expect("then", CASE_FORM);
            branches.add(new Term.When(test, terms.term()));
        } while (cursor.at("when"));
        Term otherwise = cursor.accept("else") ? terms.term() : null;
        cursor.expect("end", CASE_FORM);
        return new Term.Case(subject, branches, otherwise, cursor.from(first));
    }
}
