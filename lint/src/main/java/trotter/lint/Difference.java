package trotter.lint;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.syntax.Statement;

/**
 * A line of docs/differences.md that can be seen without running a script.
 *
 * @param example the case that the line names, in which a test has the detector find it
 * @param subjects the detector runs only on a statement that has a node of one of these classes, which keeps an editor quick
 * @param detector gives the places in a statement that touch it
 * @param textDetector does the same for a whole file, for what leaves no statement
 */
public record Difference(
        String example,
        Finding.Kind kind,
        String message,
        String advice,
        List<Class<?>> subjects,
        Function<CheckedStatement, Stream<Span>> detector,
        Function<WrittenText, Stream<Span>> textDetector) {
    static final String PORTABLE = "to run it in Apache Pig too, ";
    static final List<Class<?>> ANY_STATEMENT = List.of(Statement.class);

    private Difference(
            String example,
            Finding.Kind kind,
            String message,
            String advice,
            List<Class<?>> subjects,
            Function<CheckedStatement, Stream<Span>> detector) {
        this(example, kind, message, advice, subjects, detector, text -> Stream.empty());
    }

    public static List<Difference> all() {
        return Stream.of(
                        ScriptDifferences.all(),
                        SyntaxDifferences.all(),
                        ParserDifferences.all(),
                        MacroDifferences.all(),
                        EscapeDifferences.all(),
                        KeyDifferences.all(),
                        OrderDifferences.all(),
                        PlanDifferences.all(),
                        NumberDifferences.all(),
                        FunctionDifferences.all(),
                        FileDifferences.all(),
                        TextDifferences.all())
                .flatMap(List::stream)
                .toList();
    }

    @SafeVarargs
    static List<Class<?>> on(Class<? extends Record>... subjects) {
        return List.of(subjects);
    }

    /** Both run the script, and the results may differ. */
    static Difference changes(
            String example,
            String message,
            String advice,
            List<Class<?>> subjects,
            Function<CheckedStatement, Stream<Span>> detector) {
        return new Difference(example, Finding.Kind.DIFFERENCE, message, advice, subjects, detector);
    }

    /** Only Apache Pig runs it. */
    static Difference stops(
            String example,
            String message,
            String advice,
            List<Class<?>> subjects,
            Function<CheckedStatement, Stream<Span>> detector) {
        return new Difference(example, Finding.Kind.MISTAKE, message, advice, subjects, detector);
    }

    /** Only Trotter runs it. */
    static Difference extension(
            String example,
            String message,
            String instead,
            List<Class<?>> subjects,
            Function<CheckedStatement, Stream<Span>> detector) {
        return new Difference(example, Finding.Kind.NOTE, message, PORTABLE + instead, subjects, detector);
    }

    /** Whether the results differ depends on code that a check cannot read. */
    static Difference mayChange(
            String example,
            String message,
            String advice,
            List<Class<?>> subjects,
            Function<CheckedStatement, Stream<Span>> detector) {
        return new Difference(example, Finding.Kind.UNCHECKED, message, advice, subjects, detector);
    }

    static Difference inText(
            String example,
            Finding.Kind kind,
            String message,
            String advice,
            Function<WrittenText, Stream<Span>> detector) {
        return new Difference(example, kind, message, advice, List.of(), checked -> Stream.empty(), detector);
    }

    boolean concerns(Set<Class<?>> classes) {
        return !Collections.disjoint(classes, subjects);
    }

    void findIn(CheckedStatement checked, List<Finding> found) {
        detector.apply(checked).forEach(span -> found.add(finding(span)));
    }

    void findIn(WrittenText text, List<Finding> found) {
        textDetector.apply(text).forEach(span -> found.add(finding(span)));
    }

    private Finding finding(Span span) {
        return new Finding(kind, Diagnostic.warning(message, span).withNote(advice));
    }
}
