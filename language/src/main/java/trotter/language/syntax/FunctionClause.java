package trotter.language.syntax;

import java.util.List;
import trotter.language.source.Span;

/** A function with its constructor's arguments, after USING or DEFINE. */
public record FunctionClause(Name name, List<String> arguments, Span span) {}
