package trotter.language.syntax;

import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/** One item of GENERATE. FLATTEN can stand nowhere else. */
public record GenerateItem(
        Term term, boolean flatten, @Nullable SchemaClause schema, Span span) {}
