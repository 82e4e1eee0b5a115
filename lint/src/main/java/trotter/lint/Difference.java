package trotter.lint;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/**
 * A line of docs/differences.md that can be seen without running a script.
 *
 * @param example the case that the line names, in which a test has the detector find it
 * @param detector gives the places in a statement that touch it
 */
public record Difference(
        String example,
        Finding.Kind kind,
        String message,
        String advice,
        Function<CheckedStatement, Stream<Span>> detector) {
    public static List<Difference> all() {
        return Stream.of(
                        ScriptDifferences.all(),
                        SyntaxDifferences.all(),
                        PlanDifferences.all(),
                        NumberDifferences.all(),
                        FunctionDifferences.all(),
                        FileDifferences.all(),
                        TextDifferences.all())
                .flatMap(List::stream)
                .toList();
    }

    /** Both run the script, and the results may differ. */
    static Difference changes(
            String example, String message, String advice, Function<CheckedStatement, Stream<Span>> detector) {
        return new Difference(example, Finding.Kind.DIFFERENCE, message, advice, detector);
    }

    /** Only Apache Pig runs it. */
    static Difference stops(
            String example, String message, String advice, Function<CheckedStatement, Stream<Span>> detector) {
        return new Difference(example, Finding.Kind.MISTAKE, message, advice, detector);
    }

    /** Only Trotter runs it. */
    static Difference extension(
            String example, String message, String instead, Function<CheckedStatement, Stream<Span>> detector) {
        return new Difference(example, Finding.Kind.NOTE, message, "to run it in Apache Pig too, " + instead, detector);
    }

    Stream<Finding> findIn(CheckedStatement checked) {
        return detector.apply(checked)
                .map(span -> new Finding(kind, Diagnostic.warning(message, span).withNote(advice)));
    }
}
