package trotter.language.macro;

import java.util.List;
import trotter.language.parameter.Parameters;
import trotter.language.parameter.Substitution;
import trotter.language.source.MappedText;
import trotter.language.source.Source;
import trotter.language.syntax.Statement;

/** Turns text into statements. Parameters and macros last from one text to the next, as a prompt needs. */
public final class ScriptReader {
    private final MacroLibrary library;
    private Parameters parameters;

    public ScriptReader(Parameters parameters, ImportResolver imports) {
        this(parameters, new MacroLibrary(imports));
    }

    private ScriptReader(Parameters parameters, MacroLibrary library) {
        this.parameters = parameters;
        this.library = library;
    }

    /** The parameters after all that has been read. */
    public Parameters parameters() {
        return parameters;
    }

    /** A reader that shares this one's macros but has parameters of its own, for {@code run}. */
    public ScriptReader with(Parameters own) {
        return new ScriptReader(own, library);
    }

    /** Runs the text's backticks, and nothing else. Deep nesting needs a thread with a large stack. */
    public Script read(Source source) {
        Substitution substitution = parameters.substitute(new MappedText(source), parameters);
        Script script = new MacroExpander(library, parameters).expand(substitution);
        if (substitution.errors().isEmpty()) {
            parameters = parameters.withDeclared(substitution.declarations());
        }
        return script;
    }

    /** Reads text that a program has put together, so that only its macros have parameters. */
    public Script readVerbatim(Source source) {
        return new MacroExpander(library, parameters).expand(parameters.verbatim(new MappedText(source)));
    }

    /** The parsed body of each macro that a text defines and nothing has called. */
    public List<List<Statement>> uncalledMacros(Source source) {
        return library.uncalled().stream()
                .filter(macro -> source.equals(macro.name().span().source()))
                .map(macro -> macro.parseWithPlaceholders(parameters))
                .toList();
    }
}
