package trotter.generator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Writes the classes that {@link Adapters} lists. */
@SupportedAnnotationTypes("trotter.generator.Adapters")
public final class AdapterProcessor extends AbstractProcessor {
    private static final String HEADER = """
        package org.apache.pig.builtin;

        import java.io.IOException;
        import java.math.*;
        import java.util.*;
        import org.apache.pig.*;
        import org.apache.pig.data.*;
        import org.joda.time.DateTime;
        import trotter.compat.adapter.*;

        """;

    private static final String FUNCTION = """
        public class NAME extends BuiltinFunction<RESULT> {
            CONSTRUCTORS
            @Override public RESULT exec(Tuple input) throws IOException { return super.exec(input); }
        }
        """;

    private static final String FILTER = """
        public class NAME extends FilterFunc {
            private final BuiltinCall call = new BuiltinCall("NAME");
            @Override public Boolean exec(Tuple input) throws IOException { return (Boolean) call.apply(input); }
        }
        """;

    private static final String AGGREGATE = """
        public class NAME extends BuiltinAggregate<RESULT> {
            public NAME() { super(partials(), NAME.class); }
            @Override public RESULT exec(Tuple input) throws IOException { return super.exec(input); }
            @Override public RESULT getValue() { return super.getValue(); }
            private static Partials partials() { return new Partials("NAME", "MERGER"); }
            public static class Initial extends EvalFunc<Tuple> {
                private final Partials partials = partials();
                @Override public Tuple exec(Tuple input) throws IOException { return partials.start(input); }
            }
            public static class Intermediate extends EvalFunc<Tuple> {
                private final Partials partials = partials();
                @Override public Tuple exec(Tuple input) throws IOException { return partials.merge(input); }
            }
            public static class Final extends EvalFunc<RESULT> {
                private final Partials partials = partials();
                @Override public RESULT exec(Tuple input) throws IOException { return (RESULT) partials.finish(input); }
            }
        }
        """;

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (var element : round.getElementsAnnotatedWith(Adapters.class)) {
            Adapters adapters = element.getAnnotation(Adapters.class);
            writeAll(FUNCTION, adapters.functions());
            writeAll(FILTER, "Boolean: " + adapters.filters());
            writeAll(AGGREGATE, adapters.aggregates());
        }
        return false;
    }

    private void writeAll(String template, String... lines) {
        for (String line : lines) {
            List<String> words = List.of(line.split(":? +", -1));
            for (String word : words.subList(1, words.size())) {
                String[] parts = word.split("/", -1);
                String name = parts[0];
                String detail = parts[parts.length - 1];
                String source = template.replace("CONSTRUCTORS", constructors(parts.length == 1 ? "0" : detail))
                        .replace("RESULT", words.get(0))
                        .replace("MERGER", detail)
                        .replace("NAME", name);
                try (Writer out = processingEnv
                        .getFiler()
                        .createSourceFile("org.apache.pig.builtin." + name)
                        .openWriter()) {
                    out.write(HEADER + source);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        }
    }

    /**
     * The source of the constructors: for each digit one with that many strings, and for {@code n} one with any number.
     */
    private static String constructors(String sizes) {
        StringBuilder source = new StringBuilder(
                sizes.endsWith("0n")
                        ? "public NAME(String... options) { super(new BuiltinCall(\"NAME\", options)); }\n"
                        : "");
        sizes.chars().filter(Character::isDigit).forEach(digit -> {
            List<String> options =
                    IntStream.range(0, digit - '0').mapToObj(i -> "option" + i).toList();
            source.append("public NAME(")
                    .append(options.stream().map(option -> "String " + option).collect(Collectors.joining(", ")))
                    .append(") { super(new BuiltinCall(\"NAME\"")
                    .append(options.stream().map(option -> ", " + option).collect(Collectors.joining()))
                    .append(")); }\n");
        });
        return source.toString();
    }
}
