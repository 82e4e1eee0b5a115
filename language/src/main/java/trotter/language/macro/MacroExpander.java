package trotter.language.macro;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.parameter.ParameterScope;
import trotter.language.parameter.ParameterValue;
import trotter.language.parameter.Parameters;
import trotter.language.parameter.Placeholders;
import trotter.language.parameter.Substitution;
import trotter.language.parser.AliasRenaming;
import trotter.language.parser.Parser;
import trotter.language.source.Diagnostic;
import trotter.language.source.MappedText;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.symbol.Symbol;
import trotter.language.symbol.Symbols;
import trotter.language.syntax.Name;
import trotter.language.syntax.ParsedItem;
import trotter.language.syntax.Statement;

/** Replaces the imports and macro calls of one script. All definitions are gathered first, since a call may precede its macro. */
final class MacroExpander {
    private static final int DEEPEST = 1000;

    /**
     * Each call counts as at least this many characters, so that endless calls of empty macros also reach the limit on
     * length.
     */
    private static final int LEAST_CALL_LENGTH = 100;

    private final MacroLibrary library;
    private final Parameters parameters;
    private final @Nullable Symbols symbols;
    private final List<Statement> statements = new ArrayList<>();
    private final StringBuilder expanded = new StringBuilder();
    private final Set<String> active = new LinkedHashSet<>();
    private long length;
    private int importDepth;
    private boolean changed;

    /** A statement or a macro call, with its text and the script's parameters at that place. */
    private record PendingItem(ParsedItem item, String text, ParameterScope scope) {}

    MacroExpander(MacroLibrary library, Parameters parameters) {
        this.library = library;
        this.parameters = parameters;
        symbols = parameters.symbols();
    }

    Script expand(Substitution script) {
        List<PendingItem> items = new ArrayList<>();
        gather(script, new AliasRenaming(), null, items);
        emit(items);
        return new Script(List.copyOf(statements), script.text().text(), changed ? expanded.toString() : null);
    }

    /** @param callerScope for a macro's body, the parameters at the call; otherwise null */
    private void gather(
            Substitution substitution,
            AliasRenaming renaming,
            @Nullable ParameterScope callerScope,
            List<PendingItem> items) {
        MappedText text = substitution.text();
        length += Math.max(text.text().length(), callerScope == null ? 0 : LEAST_CALL_LENGTH);
        List<Statement> errors = substitution.errors();
        if (errors.isEmpty() && length > MappedText.MAXIMUM_LENGTH) {
            Span start = text.span(0, 0);
            errors = List.of(
                    new Statement.Invalid(MappedText.tooLong(start), Statement.ErrorKind.INVALID, List.of(), start));
        }
        for (Statement error : errors.isEmpty() ? substitution.skipped() : errors) {
            items.add(new PendingItem(error, "", parameters));
        }
        if (!errors.isEmpty()) {
            return;
        }
        for (Parser.Parsed parsed : new Parser(text, renaming).parse(parameters.skipsHalfTyped())) {
            ParsedItem item = parsed.item();
            ParameterScope scope = callerScope != null ? callerScope : substitution.scopeAt(parsed.start());
            changed |= !(item instanceof Statement);
            try {
                if (item instanceof ParsedItem.Macro macro) {
                    define(macro, text);
                } else if (item instanceof ParsedItem.Import file) {
                    include(file.path(), substitution, parsed.start(), items);
                } else {
                    if (item instanceof Statement statement) {
                        check(statement, callerScope != null);
                    }
                    items.add(new PendingItem(item, renaming.apply(text.text(), parsed.start(), parsed.end()), scope));
                }
            } catch (ScriptException thrown) {
                items.add(
                        new PendingItem(error(thrown, List.of(), text.span(parsed.start(), parsed.end())), "", scope));
            }
        }
    }

    private void define(ParsedItem.Macro macro, MappedText text) {
        if (!active.isEmpty()) {
            throw Diagnostic.error(
                            "a macro cannot be defined inside another",
                            macro.name().span())
                    .withLabel("move this definition out")
                    .exception();
        }
        Macro defined = new Macro(macro, text);
        library.define(defined);
        if (symbols != null) {
            symbols.define(defined.symbol());
            defined.unbound(new Placeholders()).forEach((name, value) -> symbols.define(value.symbol(name)));
        }
    }

    private void check(Statement statement, boolean inMacro) {
        if (inMacro
                && (statement instanceof Statement.Command
                        || statement instanceof Statement.RunScript
                        || statement instanceof Statement.Dump)) {
            throw Diagnostic.error("a macro cannot hold DUMP or shell commands", statement.span())
                    .withLabel("move this to where the macro is called")
                    .exception();
        }
        library.observe(statement);
    }

    private void include(Name path, Substitution importer, int offset, List<PendingItem> items) {
        if (length > MappedText.MAXIMUM_LENGTH) {
            return;
        }
        Source source = library.find(path);
        if (symbols != null) {
            symbols.use(path.span(), Symbol.script(source));
        }
        if (!library.isFirstImport(source)) {
            return;
        }
        checkDepth(importDepth, path.span());
        Substitution file = parameters.substitute(new MappedText(source), importer.scopeAt(offset));
        importDepth++;
        gather(file, new AliasRenaming(), null, items);
        importDepth--;
        for (Map.Entry<String, ParameterValue> declared : file.declarations().entrySet()) {
            importer.declare(declared.getKey(), declared.getValue(), offset);
        }
    }

    private void emit(List<PendingItem> items) {
        for (PendingItem pending : items) {
            if (pending.item instanceof Statement statement) {
                statements.add(statement);
                expanded.append(pending.text).append('\n');
            } else if (pending.item instanceof ParsedItem.MacroCall call) {
                // The script has been reported as too long, and each further call would repeat that error.
                if (length > MappedText.MAXIMUM_LENGTH) {
                    continue;
                }
                try {
                    expandCall(call, pending.scope);
                } catch (ScriptException thrown) {
                    statements.add(error(thrown, call.aliases(), call.span()));
                }
            }
        }
    }

    private void expandCall(ParsedItem.MacroCall call, ParameterScope scope) {
        Macro macro = library.macro(call.macro());
        if (symbols != null) {
            symbols.use(call.macro().span(), macro.symbol());
        }
        Map<String, ParameterValue> values = macro.bind(call);
        String name = macro.name().text();
        checkDepth(active.size(), call.span());
        if (!active.add(name)) {
            throw Diagnostic.error(
                            "macro '" + name + "' calls itself, so its expansion would never end",
                            call.macro().span())
                    .withNote("the calls are " + String.join(" -> ", active) + " -> " + name)
                    .exception();
        }
        try {
            AliasRenaming renaming = macro.nextRenaming(values);
            List<PendingItem> items = new ArrayList<>();
            gather(parameters.substitute(macro.body(call), scope.under(values)), renaming, scope, items);
            for (PendingItem pending : items) {
                if (pending.item instanceof Statement.Invalid error) {
                    // The error replaces the whole call, so that the call's aliases are marked as failed.
                    statements.add(new Statement.Invalid(
                            error.diagnostic(), Statement.ErrorKind.INVALID, call.aliases(), error.span()));
                    return;
                }
            }
            macro.checkResults(call, renaming);
            emit(items);
        } finally {
            active.remove(name);
        }
    }

    private static void checkDepth(int depth, Span place) {
        if (depth >= DEEPEST) {
            throw Diagnostic.error("macros or imports are nested deeper than the limit of 1,000 levels", place)
                    .exception();
        }
    }

    private static Statement error(ScriptException thrown, List<String> aliases, Span place) {
        return new Statement.Invalid(
                thrown.diagnostics().get(0).orAt(place), Statement.ErrorKind.INVALID, aliases, place);
    }
}
