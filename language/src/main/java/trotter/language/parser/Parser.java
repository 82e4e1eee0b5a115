package trotter.language.parser;

import java.util.ArrayList;
import java.util.List;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.ScriptException;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.ParsedItem;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;

/** Reads a script, statement by statement. After an error it goes on from the next statement. */
public final class Parser {
    private final TokenCursor cursor;
    private final AliasRenaming renaming;
    private final TermParser terms;
    private final OperationParser operations;

    /** The aliases that the current statement defines, as far as it has been read. */
    private final List<Token> targets = new ArrayList<>();

    private Statement.ErrorKind kind = Statement.ErrorKind.INVALID;
    private boolean needsRecovery;
    private boolean cutShort;

    /** An item and the offsets of its text. */
    public record Parsed(ParsedItem item, int start, int end) {}

    public Parser(MappedText text, AliasRenaming renaming) {
        this.cursor = new TokenCursor(text);
        this.renaming = renaming;
        this.terms = new TermParser(cursor, renaming);
        this.operations = new OperationParser(cursor, renaming, terms);
    }

    public List<Parsed> parse() {
        return parse(false);
    }

    /** @param skipsHalfTyped whether a block that is not closed ends with its indentation, instead of hiding the rest of the text */
    public List<Parsed> parse(boolean skipsHalfTyped) {
        List<Parsed> items = new ArrayList<>();
        while (!cursor.at(Token.Kind.END)) {
            if (cursor.accept(";")) {
                continue;
            }
            cursor.startStatement();
            Token first = cursor.peek();
            targets.clear();
            kind = Statement.ErrorKind.INVALID;
            needsRecovery = true;
            cutShort = false;
            ParsedItem item;
            try {
                item = item(first);
            } catch (ScriptException error) {
                item = recover(first, error.diagnostics().get(0), skipsHalfTyped);
            }
            items.add(new Parsed(item, first.start(), cursor.previous().end()));
        }
        return items;
    }

    /** Whether the text ended inside a statement that has an error. */
    boolean wasCutShort() {
        return cutShort;
    }

    private ParsedItem item(Token first) {
        Token second = cursor.peek(1);
        // Apache Pig lacks this command, so a script may have a macro or a macro's first result of that name.
        boolean ownName = first.is("summarize") && (second.is(",") || second.is("("));
        String command = ownName ? null : CommandParser.commandOf(first);
        if (first.isWord() && (second.is("=") || (second.is(",") && command == null))) {
            return assignment(first);
        }
        if (command != null && !(second.is("(") && second.start() == first.end() && !first.is("dump"))) {
            needsRecovery = false;
            return new CommandParser(cursor, renaming).statement(command);
        }
        if (cursor.accept("=>") || operations.atOperator() || Keywords.STATEMENTS.contains(first.key())) {
            return statement(first);
        }
        if (first.isName() && second.is("(")) {
            return macroCall(first);
        }
        throw unknownStart(first).exception();
    }

    private Diagnostic unknownStart(Token first) {
        if (first.is("%")) {
            cursor.moveTo(Characters.lineEnd(cursor.text(), first.start()));
            needsRecovery = false;
            return cursor.error("unknown directive", first).withLabel("write %declare or %default, a name and a value");
        }
        kind = Statement.ErrorKind.UNKNOWN_COMMAND;
        if (!first.isWord()) {
            return cursor.expected("a statement");
        }
        if (Keywords.OPERATORS.contains(cursor.peek(1).key())) {
            targets.add(first);
            return cursor.error("missing '=' after the alias", first)
                    .withLabel("write " + first.text() + " = " + cursor.peek(1).text() + " ...");
        }
        List<String> known = new ArrayList<>(Keywords.commands());
        known.addAll(Keywords.STATEMENTS);
        return SyntaxAdvice.unknownWord(cursor, "command", known);
    }

    private ParsedItem assignment(Token first) {
        do {
            if (cursor.peek().isWord() && !cursor.peek().isName()) {
                Token word = cursor.next();
                targets.add(word);
                throw cursor.error("'" + word.text() + "' is a reserved word, and cannot be an alias", word)
                        .withLabel("choose another name, such as " + word.text() + "_1")
                        .exception();
            }
            cursor.name("an alias");
            targets.add(cursor.previous());
        } while (cursor.accept(","));
        cursor.expect("=");
        boolean operator = operations.atOperator();
        if (!operator && cursor.peek().isName() && cursor.peek(1).is("(")) {
            return macroCall(first);
        }
        if (targets.size() > 1) {
            throw cursor.error("only a macro gives several relations", targets.get(1))
                    .withLabel("to divide a relation, use SPLIT")
                    .exception();
        }
        if (!operator && cursor.peek().isWord() && !cursor.at("store") && !cursor.at("assert") && !isLoneAlias()) {
            throw unknownOperator().exception();
        }
        return statement(first);
    }

    private boolean isLoneAlias() {
        Token next = cursor.peek(1);
        return next.is(";")
                || next.kind() == Token.Kind.END
                || Characters.lineEnd(cursor.text(), cursor.peek().end()) < next.start();
    }

    private Diagnostic unknownOperator() {
        Token word = cursor.peek();
        if (Keywords.STATEMENTS.contains(word.key()) || Keywords.isCommand(word.key())) {
            return cursor.error(Keywords.upper(word.key()) + " gives no relation to assign", word)
                    .withLabel("remove the alias and '=' before it");
        }
        if (cursor.peek(1).is(".")) {
            return cursor.error("a field is not a relation", word)
                    .withLabel("write FOREACH " + word.text() + " GENERATE "
                            + cursor.peek(2).text());
        }
        return SyntaxAdvice.unknownWord(
                cursor,
                "operator",
                Keywords.OPERATORS.stream().map(Keywords::upper).toList());
    }

    private ParsedItem statement(Token first) {
        if (cursor.accept("import")) {
            return ended(new ParsedItem.Import(cursor.string("a path")));
        }
        if (cursor.accept("define")) {
            return define(first);
        }
        Statement statement;
        if (cursor.accept("store")) {
            statement = operations.store(first);
        } else if (cursor.accept("split")) {
            statement = split(first);
        } else if (cursor.accept("assert")) {
            Operation input = operations.inputBefore("by", "ASSERT a BY condition [, 'message'];");
            statement = new Statement.Assert(
                    input,
                    terms.condition(),
                    cursor.accept(",") ? cursor.string("a message").text() : null,
                    cursor.from(first));
        } else {
            Operation operation = operations.operation();
            ParsedItem assignment = new Statement.Assignment(
                    targets.isEmpty() ? null : defined(targets.get(0)), operation, cursor.from(first));
            boolean endsInBlock =
                    operation instanceof Operation.Foreach && cursor.previous().is("}");
            return endsInBlock && !cursor.at(";") ? assignment : ended(assignment);
        }
        return ended(statement);
    }

    private ParsedItem ended(ParsedItem item) {
        cursor.endStatement();
        return item;
    }

    private Name defined(Token alias) {
        return new Name(renaming.define(alias), cursor.span(alias));
    }

    private Statement split(Token first) {
        String form = "SPLIT a INTO b IF condition, c IF condition, d OTHERWISE;";
        Operation input = operations.inputBefore("into", form);
        List<Term> conditions = new ArrayList<>();
        Statement.Otherwise otherwise = null;
        targets.clear();
        do {
            cursor.name("an alias");
            Token alias = cursor.previous();
            targets.add(alias);
            if (!conditions.isEmpty() && cursor.accept("otherwise")) {
                otherwise = new Statement.Otherwise(defined(alias), cursor.accept("all"));
            } else {
                cursor.expect("if", form);
                conditions.add(terms.condition());
            }
        } while (otherwise == null && cursor.accept(","));
        if (cursor.at(",")) {
            throw cursor.expected("';'")
                    .withLabel("OTHERWISE must be the last branch")
                    .exception();
        }
        List<Statement.Branch> branches = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            branches.add(new Statement.Branch(defined(targets.get(i)), conditions.get(i)));
        }
        return new Statement.Split(input, branches, otherwise, cursor.from(first));
    }

    private ParsedItem define(Token first) {
        Name name = cursor.name("a name to define");
        if (cursor.accept("(")) {
            return macro(first, name);
        }
        Statement statement = cursor.at(Token.Kind.COMMAND)
                ? new Statement.DefineCommand(name, FunctionParser.command(cursor), cursor.from(first))
                : new Statement.DefineFunction(name, FunctionParser.function(cursor), cursor.from(first));
        return ended(statement);
    }

    private ParsedItem macro(Token first, Name name) {
        String form = "DEFINE name(a, b) RETURNS c { $c = ...; }; with RETURNS void for no result";
        List<Name> parameters = cursor.listUntil(")", this::macroParameter);
        cursor.expect("returns", form);
        List<Name> results = cursor.accept("void") ? List.of() : cursor.list(this::macroParameter);
        Token open = cursor.expect("{", form);
        int end = Characters.blockEnd(cursor.text(), open.start());
        cursor.moveTo(end < 0 ? cursor.text().length() : end);
        if (end < 0) {
            kind = Statement.ErrorKind.UNTERMINATED;
            throw cursor.error("the body of macro '" + name.text() + "' is never closed", open)
                    .withLabel("end it with }")
                    .exception();
        }
        cursor.accept(";");
        return new ParsedItem.Macro(name, parameters, results, open.end(), end - 1, cursor.from(first));
    }

    /** A keyword is allowed as the name, since the body only ever uses it after a {@code $}. */
    private Name macroParameter() {
        if (cursor.at("$")) {
            throw cursor.expected("a name")
                    .withLabel("remove the $; it is used only in the body")
                    .exception();
        }
        return cursor.peek().isWord() ? cursor.name(cursor.next()) : cursor.name("a name");
    }

    private ParsedItem macroCall(Token first) {
        Name macro = cursor.name(cursor.next());
        cursor.next();
        List<String> arguments = cursor.listUntil(")", this::macroArgument);
        return ended(new ParsedItem.MacroCall(definedAliases(), macro, arguments, cursor.from(first)));
    }

    private String macroArgument() {
        Token token = cursor.peek();
        if (token.is("-") && cursor.peek(1).kind() == Token.Kind.NUMBER) {
            return cursor.next().text() + cursor.next().text();
        }
        if (token.kind() == Token.Kind.STRING) {
            return cursor.next().inside().replace("\\'", "'");
        }
        if (token.isWord()) {
            return renaming.field(cursor.next(), true);
        }
        if (token.kind() == Token.Kind.NUMBER || token.kind() == Token.Kind.POSITION || token.is("*")) {
            return cursor.next().text();
        }
        throw cursor.expected("an alias, a number or a string").exception();
    }

    private List<String> definedAliases() {
        return targets.stream().map(renaming::define).toList();
    }

    private ParsedItem recover(Token first, Diagnostic error, boolean skipsHalfTyped) {
        if (cursor.ranOut()) {
            kind = Statement.ErrorKind.UNTERMINATED;
        }
        int errorOffset = Math.max(first.end(), cursor.peek().start());
        if (needsRecovery) {
            skipStatement(first, errorOffset, skipsHalfTyped);
        }
        // An unfinished statement may have taken the next one's alias for its own last word.
        boolean overran = needsRecovery && cursor.peek().start() < errorOffset;
        int end = cursor.previous().end();
        return new Statement.Invalid(
                overran
                        ? Diagnostic.error("this statement is not finished", cursor.span(end, end))
                                .withLabel("complete it, and end it with " + (cutShort ? "'}'" : "';'"))
                        : error,
                kind,
                definedAliases(),
                cursor.from(first));
    }

    /**
     * Skips a statement that has an error. It stops at the first likely end of a statement that is outside braces and not
     * before the error, or at an assignment of an operator.
     */
    private void skipStatement(Token first, int errorOffset, boolean skipsHalfTyped) {
        cursor.moveTo(first.start());
        int braces = 0;
        while (!cursor.at(Token.Kind.END)) {
            boolean past = cursor.peek().start() >= errorOffset;
            if ((past || (cursor.peek().start() > first.start() && atAssignment()))
                    && braces <= 0
                    && cursor.atLineStart()
                    && !cursor.at("generate")
                    && SyntaxAdvice.startsStatement(cursor)) {
                return;
            }
            Token token = cursor.next();
            braces += token.is("{") ? 1 : token.is("}") ? -1 : 0;
            if (past && braces <= 0 && token.is(";")) {
                return;
            }
        }
        cutShort = braces > 0 || !cursor.previous().is("}");
        if (braces > 0 && skipsHalfTyped) {
            skipIndented(first);
        }
    }

    private void skipIndented(Token first) {
        cursor.moveTo(first.end());
        while (!cursor.at(Token.Kind.END)
                && !(cursor.text().charAt(cursor.peek().start() - 1) == '\n'
                        && !cursor.at("generate")
                        && SyntaxAdvice.startsStatement(cursor))) {
            cursor.next();
        }
    }

    private boolean atAssignment() {
        return cursor.peek(1).is("=")
                && Keywords.OPERATORS.contains(cursor.peek(2).key());
    }
}
