package trotter.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** One statement or Grunt command. Parameters, macros and IMPORT are gone by now. */
public sealed interface Statement extends ParsedItem {
    Span span();

    /** There is no alias after {@code =>}, or when an operator stands alone. */
    record Assignment(@Nullable Name alias, Operation operation, Span span) implements Statement {}

    record Split(
            Operation input,
            List<Branch> branches,
            @Nullable Otherwise otherwise,
            Span span) implements Statement {}

    /** @param partitionBy the names or positions after PARTITION BY */
    record Store(Operation input, Name location, @Nullable FunctionClause using, List<Term> partitionBy, Span span)
            implements Statement {}

    record Assert(Operation input, Term condition, @Nullable String message, Span span) implements Statement {}

    record DefineFunction(Name name, FunctionClause function, Span span) implements Statement {}

    record DefineCommand(Name name, CommandClause command, Span span) implements Statement {}

    /** {@code REGISTER path [USING language [AS namespace]]}. The path may be a glob or a URI. */
    record Register(
            Name path, @Nullable Name language, @Nullable Name namespace, Span span) implements Statement {}

    /** SET. Without a value it prints the property, and without a key all of them. Quotes are gone. */
    record SetProperty(@Nullable Name key, @Nullable Name value, Span span) implements Statement {}

    /** The relation, here and in the other statements that inspect one, is an alias or {@code @}. */
    record Dump(Operation relation, Span span) implements Statement {}

    record Show(Operation relation, int rows, Span span) implements Statement {}

    record Summarize(Operation relation, Span span) implements Statement {}

    /** {@code DESCRIBE relation} or {@code DESCRIBE relation::nested}. */
    record Describe(Operation relation, @Nullable Name nested, Span span) implements Statement {}

    /** The relation is null if the script names none. */
    record Explain(@Nullable Operation relation, InspectOptions options, Span span) implements Statement {}

    /** The relation is null if the script names none. */
    record Illustrate(@Nullable Operation relation, InspectOptions options, Span span) implements Statement {}

    /** {@code exec} if isolated, and otherwise {@code run}. Only a bare {@code exec} has no file. */
    record RunScript(boolean isolated, @Nullable Name file, ScriptArguments arguments, Span span)
            implements Statement {}

    /** Any other Grunt command. The words are as written, quotes and all; their number has been checked. */
    record Command(CommandKind kind, List<Name> words, Span span) implements Statement {}

    /**
     * Text that could not be read.
     *
     * @param aliases what it was meant to define, so that later uses need not be reported as well
     */
    record Invalid(Diagnostic diagnostic, ErrorKind kind, List<String> aliases, Span span) implements Statement {}

    /** {@code alias IF condition}. */
    record Branch(Name alias, Term condition) {}

    /** {@code alias OTHERWISE [ALL]}. */
    record Otherwise(Name alias, boolean all) {}

    /** The kinds of error that Pig's exit codes tell apart. */
    enum ErrorKind {
        INVALID,
        UNKNOWN_COMMAND,
        UNTERMINATED,
        UNDEFINED_PARAMETER,
        FAILED_BACKTICK
    }
}
