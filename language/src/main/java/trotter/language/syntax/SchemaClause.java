package trotter.language.syntax;

import trotter.language.source.Span;
import trotter.language.type.Schema;

/**
 * What follows AS. A field without a type is a bytearray, and one without a name has been given Pig's ({@code val_0}).
 * No name repeats at any level.
 */
public record SchemaClause(Schema schema, Span span) {}
