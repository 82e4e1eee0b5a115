package trotter.language.parser;

import java.util.ArrayList;
import java.util.List;
import trotter.language.source.Span;
import trotter.language.syntax.GenerateItem;
import trotter.language.syntax.Name;
import trotter.language.syntax.NestedAssignment;
import trotter.language.syntax.NestedOperation;
import trotter.language.syntax.Operation;
import trotter.language.syntax.OrderKey;
import trotter.language.syntax.Term;

/** Reads what follows FOREACH's input: GENERATE or a block. */
record ForeachParser(TokenCursor cursor, AliasRenaming renaming, TermParser terms) {
    private static final String FORM = "b = FOREACH a GENERATE x, y + 1 AS z;";

    Operation foreach(Token first, Operation input) {
        Token open = cursor.peek();
        if (!cursor.accept("{")) {
            return new Operation.Foreach(input, List.of(), generate(), cursor.from(first));
        }
        List<NestedAssignment> block = new ArrayList<>();
        while (!cursor.at("generate")) {
            if (!cursor.accept(";")) {
                block.add(assignment());
            }
        }
        List<GenerateItem> items = generate();
        if (!cursor.at("}")) {
            cursor.endStatement();
        }
        cursor.close(open, "}");
        return new Operation.Foreach(input, block, items, cursor.from(first));
    }

    private List<GenerateItem> generate() {
        cursor.expect("generate", FORM);
        return cursor.list(this::item);
    }

    private GenerateItem item() {
        Token first = cursor.peek();
        boolean flatten = cursor.accept("flatten");
        Term term;
        if (flatten) {
            Token open = cursor.expect("(", "FLATTEN(x)");
            term = terms.term();
            cursor.close(open, ")");
        } else {
            term = terms.term();
        }
        return new GenerateItem(term, flatten, SchemaParser.clause(cursor), cursor.from(first));
    }

    private NestedAssignment assignment() {
        if (!cursor.peek(1).is("=")) {
            throw cursor.expected("'alias =' or GENERATE")
                    .withNote("a block is any number of assignments, and then one GENERATE")
                    .exception();
        }
        Token alias = cursor.peek();
        Span place = cursor.name("an alias").span();
        cursor.next();
        NestedOperation operation = operation();
        cursor.endStatement();
        return new NestedAssignment(new Name(renaming.field(alias, true), place), operation);
    }

    private NestedOperation operation() {
        Token first = cursor.peek();
        boolean hasInput = cursor.peek(1).isName()
                || cursor.peek(1).kind() == Token.Kind.POSITION
                || cursor.peek(1).kind() == Token.Kind.STRING;
        return switch (first.key()) {
            case "filter" -> {
                Term input = inputBefore("by", "b = FILTER bag BY condition;");
                yield new NestedOperation.Filter(input, terms.condition(), cursor.from(first));
            }
            case "order" -> {
                Term input = inputBefore("by", "b = ORDER bag BY x DESC;");
                yield new NestedOperation.Order(input, orderKeys(), FunctionParser.using(cursor), cursor.from(first));
            }
            case "distinct" -> new NestedOperation.Distinct(input(), cursor.from(first));
            case "limit" -> new NestedOperation.Limit(input(), terms.term(), cursor.from(first));
            case "foreach" -> new NestedOperation.Foreach(input(), generate(), cursor.from(first));
            case "cross" -> {
                cursor.next();
                yield new NestedOperation.Cross(cursor.list(terms::projections), cursor.from(first));
            }
            default -> {
                if (hasInput && Keywords.OPERATORS.contains(first.key())) {
                    throw cursor.error(Keywords.upper(first.key()) + " cannot be used inside a FOREACH block", first)
                            .withLabel("do this in a statement of its own")
                            .withNote("a block can use FILTER, ORDER, DISTINCT, LIMIT, CROSS and FOREACH")
                            .exception();
                }
                yield new NestedOperation.Value(terms.term(), cursor.from(first));
            }
        };
    }

    /** Skips the operator's keyword. */
    private Term input() {
        cursor.next();
        // In LIMIT bag (n), the parentheses are not a call's.
        return cursor.peek().isName() && cursor.peek(1).is("(") ? terms.column() : terms.projections();
    }

    private Term inputBefore(String keyword, String form) {
        Term input = input();
        cursor.expect(keyword, form);
        return input;
    }

    /** The keys of ORDER or RANK, nested or not. */
    List<OrderKey> orderKeys() {
        return cursor.list(this::orderKey);
    }

    private OrderKey orderKey() {
        Token open = cursor.peek();
        boolean parenthesised = cursor.accept("(");
        Term column = terms.columns();
        if (List.of("+", "-", "*", "/", "%", "(", ".", "#")
                .contains(cursor.peek().key())) {
            throw cursor.error(
                            "a sort key is a field, not an expression with '"
                                    + cursor.peek().text() + "'",
                            cursor.peek())
                    .withLabel("compute the key in a FOREACH first, and sort by its name")
                    .exception();
        }
        boolean descending = descending();
        if (parenthesised) {
            if (cursor.at(",")) {
                throw cursor.expected("')'")
                        .withLabel("list the keys without parentheses: BY a, b")
                        .exception();
            }
            cursor.close(open, ")");
            descending |= descending();
        }
        return new OrderKey(column, descending);
    }

    private boolean descending() {
        return !cursor.accept("asc") && cursor.accept("desc");
    }
}
