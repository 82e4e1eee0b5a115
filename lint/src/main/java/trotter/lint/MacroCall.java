package trotter.lint;

import java.util.List;
import java.util.stream.IntStream;
import trotter.language.source.Span;

/** A call of a macro, with the index of the first token of each argument. */
record MacroCall(Span span, WrittenText text, List<Integer> arguments) {
    static MacroCall at(Span span) {
        WrittenText text = new WrittenText(span);
        return new MacroCall(
                span,
                text,
                IntStream.range(0, text.size())
                        .dropWhile(at -> !text.is(at, "("))
                        .filter(at -> text.is(at - 1, "(", ","))
                        .boxed()
                        .toList());
    }
}
