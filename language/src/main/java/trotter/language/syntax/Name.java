package trotter.language.syntax;

import trotter.language.source.Span;

/** A word, or a string without its quotes and escapes, and where it stands. */
public record Name(String text, Span span) {}
