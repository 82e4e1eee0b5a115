package trotter.session.register;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Kind;

/** Compiles the files of {@code REGISTER 'Upper.java'} into a jar. */
final class JavaSources {
    private static final int MOST_ERRORS = 10;

    private JavaSources() {}

    /** @param jars what the sources may use, besides the API and its libraries */
    static Path compile(List<Source> sources, List<Path> jars, Path folder) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw Diagnostic.error("this Java has no compiler", null)
                    .withLabel("set JAVA_HOME to a JDK, or compile the file elsewhere and REGISTER its jar")
                    .exception();
        }
        StringJoiner classPath = new StringJoiner(File.pathSeparator).add(System.getProperty("java.class.path"));
        jars.forEach(jar -> classPath.add(jar.toString()));
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        try (var files = compiler.getStandardFileManager(messages, Locale.ROOT, StandardCharsets.UTF_8)) {
            Path classes = Files.createDirectory(folder.resolve("classes"));
            List<String> options = List.of(
                    "-proc:none",
                    "-g",
                    "-cp",
                    classPath.toString(),
                    "-sourcepath",
                    classes.toString(),
                    "-d",
                    classes.toString());
            if (!compiler.getTask(
                            Writer.nullWriter(),
                            files,
                            messages,
                            options,
                            null,
                            sources.stream().map(SourceFile::new).toList())
                    .call()) {
                throw new ScriptException(
                        messages.getDiagnostics().stream()
                                .filter(message -> message.getKind() == javax.tools.Diagnostic.Kind.ERROR)
                                .limit(MOST_ERRORS)
                                .map(JavaSources::describe)
                                .toList(),
                        null);
            }
            return pack(classes, folder.resolve(Path.of(sources.get(0).name()).getFileName()));
        } catch (IOException thrown) {
            throw Diagnostic.error("cannot compile " + sources.get(0).name() + ": " + thrown, null)
                    .exception();
        }
    }

    private static Diagnostic describe(javax.tools.Diagnostic<? extends JavaFileObject> message) {
        List<String> lines = message.getMessage(Locale.ROOT).lines().toList();
        int start = (int) message.getStartPosition();
        return Diagnostic.error(
                        lines.get(0),
                        message.getSource() instanceof SourceFile text && start >= 0
                                ? new Span(text.source, start, Math.max(start, (int) message.getEndPosition()))
                                : null)
                .withNotes(lines.stream().skip(1).map(String::strip).toList());
    }

    /** The jar has the source's name, by which messages then call it. */
    private static Path pack(Path classes, Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                var paths = Files.walk(classes)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new JarEntry(classes.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
        return jar;
    }

    private static final class SourceFile extends SimpleJavaFileObject {
        private final Source source;

        SourceFile(Source source) {
            super(Path.of(source.name()).toUri(), Kind.SOURCE);
            this.source = source;
        }

        /** A byte order mark becomes a space, so that offsets stay true. */
        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source.text().startsWith("\uFEFF") ? " " + source.text().substring(1) : source.text();
        }
    }
}
