package trotter.engine.cast;

import java.math.BigInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Builds the warnings of {@code pig.checks.numbers} for one place in the script. */
public record NumberReports(Warnings warnings, Span span) {
    /** @param value describes the first number that does not fit, or the computation that gave it */
    public void overflow(Kind kind, long count, Supplier<String> value) {
        warnings.report(
                Check.NUMBERS,
                span + " overflow",
                count,
                () -> Diagnostic.warning(value.get() + " does not fit in " + kind.withArticle(), span)
                        .withLabel("this overflows")
                        .withNote(
                                kind == Kind.INT
                                        ? "use long: declare the field so in AS, or cast it first, as in (long)x * 100"
                                        : "use biginteger or double: declare the field so in AS, or cast it first, as in (biginteger)x"));
    }

    /** Reports values that an implicit cast changed enough to change a result. */
    public void implicitCast(Type target, long count, @Nullable Object first) {
        warnings.report(
                Check.NUMBERS,
                span + " implicit cast",
                count,
                () -> Diagnostic.warning(
                                "reading '" + Samples.of(first) + "' as " + target + " changes the result", span)
                        .withLabel("this has no type, so it is read as " + target + " to match its use")
                        .withNote(advice(target, Samples.of(first))));
    }

    /** For a whole number that was too large, advises a wider whole type, since a double could lose its last digits. */
    private static String advice(Type target, String sample) {
        if (sample.strip().matches("[-+]?\\d+")) {
            Kind wider = new BigInteger(sample.strip()).bitLength() < Long.SIZE ? Kind.LONG : Kind.BIGINTEGER;
            return "it is too large; declare the field as " + wider + " in AS, or cast it with (" + wider + ")";
        }
        return "declare the field as double in AS, or cast it with (double); to cut it on purpose, cast it with ("
                + target + ")";
    }
}
