package trotter.generator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/** Writes a class for each name of a {@link Builtin}, and an index that loads only the one asked for. */
@SupportedAnnotationTypes("trotter.generator.Builtin")
public final class BuiltinProcessor extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Map<String, List<Variant>> byName = new TreeMap<>();
        for (var element : ElementFilter.methodsIn(round.getElementsAnnotatedWith(Builtin.class))) {
            try {
                for (Variant variant : Variant.allOf(Implementation.of(element))) {
                    byName.computeIfAbsent(variant.name(), name -> new ArrayList<>())
                            .add(variant);
                }
            } catch (IllegalArgumentException invalid) {
                processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, invalid.getMessage(), element);
            }
        }
        if (!byName.isEmpty()) {
            Map<String, String> classes = new TreeMap<>();
            byName.forEach((name, variants) -> {
                DefinitionSource source = new DefinitionSource(name, variants);
                classes.put(name, source.className());
                write(source.className(), source.text());
            });
            write("trotter.engine.builtin.BuiltinIndex", index(classes));
        }
        return false;
    }

    private static String index(Map<String, String> classes) {
        return """
                package trotter.engine.builtin;

                final class BuiltinIndex {
                    static java.util.List<String> names() {
                        return %s;
                    }

                    static trotter.engine.builtin.call.Definition find(String name) {
                        switch (name) {
                %s
                            default: return null;
                        }
                    }
                }
                """.formatted(
                        Code.texts(classes.keySet()),
                        classes.entrySet().stream()
                                .map(entry -> "            case " + Code.quote(entry.getKey()) + ": return new "
                                        + entry.getValue() + "();")
                                .collect(Collectors.joining("\n")));
    }

    private void write(String className, String text) {
        try (Writer file = processingEnv.getFiler().createSourceFile(className).openWriter()) {
            file.write(text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
