package trotter.language.parser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.FunctionClause;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.OrderKey;
import trotter.language.syntax.SchemaClause;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;

/** Reads the relational operators. */
final class OperationParser {
    private static final String GROUP_FORM = "g = GROUP a BY x; or g = GROUP a ALL;";
    private static final String JOIN_FORM = "j = JOIN a BY x [LEFT | RIGHT | FULL], b BY y;";

    private final TokenCursor cursor;
    private final AliasRenaming renaming;
    private final TermParser terms;
    private final ForeachParser blocks;

    OperationParser(TokenCursor cursor, AliasRenaming renaming, TermParser terms) {
        this.cursor = cursor;
        this.renaming = renaming;
        this.terms = terms;
        this.blocks = new ForeachParser(cursor, renaming, terms);
    }

    /** Some operators' names are also usable as aliases, so an input must follow. */
    boolean atOperator() {
        Token next = cursor.peek(1);
        return Keywords.OPERATORS.contains(cursor.peek().key())
                && !(cursor.peek().isName() && (next.is(";") || next.is(")")));
    }

    /** An operator with its PARALLEL, or just an input. */
    Operation operation() {
        Token first = cursor.peek();
        if (!atOperator()) {
            return input();
        }
        Operation operation = operator(cursor.next());
        return cursor.accept("parallel")
                ? new Operation.Parallel(operation, cursor.wholeNumber("a number of tasks"), cursor.from(first))
                : operation;
    }

    private Operation input() {
        Token first = cursor.peek();
        if (cursor.accept("@")) {
            return new Operation.Previous(cursor.span(first));
        }
        if (cursor.accept("(")) {
            cursor.enter();
            Operation operation = operation();
            cursor.leave();
            cursor.close(first, ")");
            return operation;
        }
        if (first.is("by") || first.is("generate") || first.is("into") || first.is("all")) {
            throw cursor.error("missing the relation before " + Keywords.upper(first.key()), first)
                    .withLabel("name the input here, as in "
                            + Keywords.upper(cursor.previous().text()) + " a " + Keywords.upper(first.key()) + " ...")
                    .exception();
        }
        if (Character.isDigit(first.text().isEmpty() ? ' ' : first.text().charAt(0))
                && (cursor.previous().is("limit") || cursor.previous().is("sample"))) {
            throw cursor.error("the relation comes before the number", first)
                    .withLabel("write " + Keywords.upper(cursor.previous().text()) + " a " + first.text())
                    .exception();
        }
        Span place = cursor.name("a relation's alias").span();
        return new Operation.Reference(renaming.relation(cursor, first), place);
    }

    private Operation operator(Token first) {
        return switch (first.key()) {
            case "load" -> load(first);
            case "filter" ->
                new Operation.Filter(
                        inputBefore("by", "b = FILTER a BY condition;"), terms.condition(), cursor.from(first));
            case "foreach" -> blocks.foreach(first, input());
            case "group", "cogroup" ->
                new Operation.Group(cursor.list(this::groupInput), hint(), partitioner(), cursor.from(first));
            case "cube" ->
                new Operation.Cube(
                        inputBefore("by", "c = CUBE a BY CUBE(x, y);"),
                        cursor.list(this::dimensions),
                        cursor.from(first));
            case "join" -> join(first);
            case "cross" -> new Operation.Cross(cursor.list(this::input), partitioner(), cursor.from(first));
            case "union" -> union(first);
            case "distinct" -> distinct(first);
            case "order" ->
                new Operation.Order(
                        inputBefore("by", "b = ORDER a BY x DESC, y;"),
                        blocks.orderKeys(),
                        FunctionParser.using(cursor),
                        cursor.from(first));
            case "rank" -> rank(first);
            case "limit" -> new Operation.Limit(input(), amount("b = LIMIT a 10;"), cursor.from(first));
            case "sample" -> new Operation.Sample(input(), amount("b = SAMPLE a 0.1;"), cursor.from(first));
            case "stream" -> stream(first);
            default -> nativeJob(first);
        };
    }

    Operation inputBefore(String keyword, String form) {
        Operation input = input();
        cursor.expect(keyword, form);
        return input;
    }

    /** What follows STORE. */
    Statement.Store store(Token first) {
        Operation input = inputBefore("into", "STORE a INTO 'folder' [USING PigStorage(',')];");
        Name location = cursor.string("a path");
        FunctionClause using = FunctionParser.using(cursor);
        List<Term> partitionBy = List.of();
        if (cursor.accept("partition")) {
            cursor.expect("by");
            partitionBy = cursor.accept("(") ? cursor.listUntil(")", this::partitionField) : List.of(partitionField());
            if (partitionBy.isEmpty() || cursor.at(",") || cursor.at("using")) {
                throw cursor.error("PARTITION BY ends a STORE, with its fields in parentheses", cursor.peek())
                        .withLabel("write STORE a INTO 'folder' USING ParquetStorer() PARTITION BY (year, month);")
                        .exception();
            }
        }
        return new Statement.Store(input, location, using, partitionBy, cursor.from(first));
    }

    private Term partitionField() {
        Term field = terms.term();
        if (field instanceof Term.Named || field instanceof Term.Position) {
            return field;
        }
        throw Diagnostic.error("PARTITION BY takes only fields", field.span())
                .withLabel("GENERATE this value first, and name it with AS")
                .exception();
    }

    private Operation.Load load(Token first) {
        Name location = cursor.string("a path");
        FunctionClause using = FunctionParser.using(cursor);
        SchemaClause schema = SchemaParser.clause(cursor);
        if (using == null && cursor.at("using")) {
            throw cursor.error("USING must come before AS", cursor.peek())
                    .withLabel("write LOAD 'path' USING ... AS (...)")
                    .exception();
        }
        return new Operation.Load(location, using, schema, cursor.from(first));
    }

    private Term amount(String form) {
        if (cursor.at(";") || cursor.at("by") || cursor.at(",")) {
            throw cursor.expected("a number").withNote("the form is: " + form).exception();
        }
        List<Term> items = terms.keys();
        if (items.size() > 1) {
            throw Diagnostic.error("expected one number", items.get(1).span())
                    .withNote("the form is: " + form)
                    .exception();
        }
        return items.get(0);
    }

    private Operation.GroupInput groupInput() {
        Token first = cursor.peek();
        Operation input = input();
        Operation.Grouping grouping = Operation.Grouping.BY;
        List<Term> keys = List.of();
        if (cursor.accept("all")) {
            grouping = Operation.Grouping.ALL;
        } else if (cursor.accept("any")) {
            grouping = Operation.Grouping.ANY;
        } else {
            cursor.expect("by", GROUP_FORM);
            if (cursor.at("all")) {
                throw cursor.error("ALL takes the place of BY", cursor.previous())
                        .withLabel("remove BY")
                        .exception();
            }
            keys = keys();
        }
        boolean inner = !cursor.accept("outer") && cursor.accept("inner");
        return new Operation.GroupInput(input, grouping, keys, inner, cursor.from(first));
    }

    private List<Term> keys() {
        List<Term> keys = terms.keys();
        Token after = cursor.peek(2);
        if (cursor.at(",")
                && (cursor.peek(1).kind() == Token.Kind.POSITION
                        || (cursor.peek(1).isName() && (after.is(";") || after.is(","))))) {
            throw cursor.error("several keys need parentheses", cursor.peek(1))
                    .withLabel("write BY (x, y)")
                    .withNote("after a comma comes the next input, with its own BY")
                    .exception();
        }
        return keys;
    }

    private Operation.Dimensions dimensions() {
        Token first = cursor.peek();
        if (!cursor.accept("rollup") && !cursor.accept("cube")) {
            throw cursor.expected("CUBE(...) or ROLLUP(...)").exception();
        }
        Token open = cursor.expect("(");
        List<Term> dimensions = cursor.list(terms::term);
        cursor.close(open, ")");
        return new Operation.Dimensions(first.is("rollup"), dimensions, cursor.from(first));
    }

    private Operation join(Token first) {
        List<Operation.JoinInput> inputs = new ArrayList<>(List.of(joinInput()));
        Token side = cursor.peek();
        Operation.JoinKind kind = Operation.JoinKind.INNER;
        if (atSide()) {
            kind = Operation.JoinKind.valueOf(Keywords.upper(cursor.next().key()));
            cursor.accept("outer");
        }
        cursor.expect(",", JOIN_FORM);
        inputs.addAll(cursor.list(this::joinInput));
        if (atSide()) {
            throw cursor.error(Keywords.upper(cursor.peek().key()) + " goes after the first input", cursor.peek())
                    .withNote("the form is: " + JOIN_FORM)
                    .exception();
        }
        if (kind != Operation.JoinKind.INNER && inputs.size() > 2) {
            throw cursor.error("an outer join takes exactly two inputs", side)
                    .withLabel("join two at a time")
                    .exception();
        }
        return new Operation.Join(inputs, kind, hint(), partitioner(), cursor.from(first));
    }

    private boolean atSide() {
        return cursor.at("left") || cursor.at("right") || cursor.at("full");
    }

    private Operation.JoinInput joinInput() {
        Token first = cursor.peek();
        return new Operation.JoinInput(inputBefore("by", JOIN_FORM), keys(), cursor.from(first));
    }

    private @Nullable Name hint() {
        return cursor.accept("using") ? cursor.string("a hint") : null;
    }

    private @Nullable Name partitioner() {
        if (!cursor.accept("partition")) {
            return null;
        }
        cursor.expect("by");
        return FunctionParser.dottedName(cursor);
    }

    private Operation union(Token first) {
        if (cursor.at("all")) {
            throw cursor.error("UNION always keeps duplicates", cursor.peek())
                    .withLabel("remove ALL")
                    .exception();
        }
        boolean onSchema = cursor.accept("onschema");
        List<Operation> inputs = new ArrayList<>(List.of(input()));
        cursor.expect(",", "c = UNION a, b;");
        inputs.addAll(cursor.list(this::input));
        return new Operation.Union(inputs, onSchema, cursor.from(first));
    }

    private Operation distinct(Token first) {
        Operation input = input();
        if (cursor.at(".") || cursor.at("by")) {
            throw cursor.error("DISTINCT compares whole rows", cursor.peek())
                    .withLabel("choose the fields first: DISTINCT (FOREACH a GENERATE x)")
                    .exception();
        }
        return new Operation.Distinct(input, partitioner(), cursor.from(first));
    }

    private Operation rank(Token first) {
        Operation input = input();
        List<OrderKey> keys = cursor.accept("by") ? blocks.orderKeys() : List.of();
        if (keys.isEmpty() && cursor.at("dense")) {
            throw cursor.error("DENSE needs keys to rank by", cursor.peek())
                    .withLabel("write RANK a BY x DENSE")
                    .exception();
        }
        return new Operation.Rank(input, keys, cursor.accept("dense"), cursor.from(first));
    }

    private Operation stream(Token first) {
        Operation input = inputBefore("through", "b = STREAM a THROUGH `command` [AS (x, y)];");
        if (cursor.at(Token.Kind.STRING)) {
            throw cursor.error("a command goes in backticks", cursor.peek())
                    .withLabel("write `" + cursor.peek().inside() + "`")
                    .exception();
        }
        boolean inline = cursor.at(Token.Kind.COMMAND);
        Name command = inline ? FunctionParser.backticks(cursor) : cursor.name("a command in backticks, or its name");
        return new Operation.Stream(input, command, inline, SchemaParser.clause(cursor), cursor.from(first));
    }

    private Operation nativeJob(Token first) {
        String form = "b = NATIVE 'job.jar' STORE a INTO 'in' LOAD 'out' [`arguments`];";
        Name jar = cursor.string("a jar's path");
        List<Name> files = cursor.accept("(") ? FunctionParser.paths(cursor) : List.of();
        Statement.Store store = store(cursor.expect("store", form));
        Operation.Load load = load(cursor.expect("load", form));
        Name arguments = cursor.at(Token.Kind.COMMAND) ? FunctionParser.backticks(cursor) : null;
        return new Operation.Native(jar, files, store, load, arguments, cursor.from(first));
    }
}
