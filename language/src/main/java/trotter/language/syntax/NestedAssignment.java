package trotter.language.syntax;

/** One statement of a FOREACH block, before its GENERATE. */
public record NestedAssignment(Name alias, NestedOperation operation) {}
