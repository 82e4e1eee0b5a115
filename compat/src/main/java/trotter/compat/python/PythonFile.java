package trotter.compat.python;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.parser.ParserException;
import org.jspecify.annotations.Nullable;
import trotter.compat.value.PigSchemas;
import trotter.formats.process.ProcessEnvironment;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;

/**
 * A registered Python file, with the binding and error messages that Jython and CPython share.
 *
 * @param prefix goes before each function's name in a script
 */
record PythonFile(Path path, String prefix, ProcessEnvironment processEnvironment) {
    private static final int SHOWN_FRAMES = 5;

    /** A line of a traceback. The function is empty for a syntax error. */
    record TracebackFrame(String file, int line, String function) {}

    /** The text of one of our own Python files. */
    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(PythonFile.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A function's name in Python. */
    String ownName(FunctionSpec spec) {
        return spec.name().substring(prefix.length());
    }

    /** @param declared the text in {@code outputSchema}, or null without that decorator */
    static Field result(FunctionSpec spec, @Nullable String declared) {
        try {
            return result(spec, declared == null ? null : Utils.getSchemaFromString(declared));
        } catch (ParserException error) {
            throw Diagnostic.error("the outputSchema of " + spec.name() + " is no schema: '" + declared + "'", null)
                    .withNote(String.valueOf(error.getMessage()))
                    .exception(error);
        }
    }

    static Field result(FunctionSpec spec, @Nullable Schema declared) {
        if (declared == null || declared.size() == 0) {
            return new Field(null, ByteArrayType.TEXT);
        } else if (declared.size() > 1) {
            throw Diagnostic.error(
                            "the outputSchema of " + spec.name() + " has " + declared.size()
                                    + " fields, but a function gives one value",
                            null)
                    .withNote("put them in a tuple, as in @outputSchema('t:(a:int, b:int)'), and FLATTEN the call")
                    .exception();
        }
        return PigSchemas.toEngine(declared.getFields().get(0));
    }

    /** @param wantsRow whether {@code f()} is given the whole row, as a Jython function with parameters is */
    static Binding binding(FunctionSpec spec, trotter.language.type.Schema arguments, Field result, boolean wantsRow) {
        boolean takesRow = wantsRow && arguments.known() && arguments.size() == 0;
        return new Binding(
                spec, "python", arguments.fields(), result, takesRow ? Set.of(Binding.Trait.READS_ROW) : Set.of());
    }

    /** The error for an exception, with the user's own frames, the innermost first. */
    Diagnostic failure(String who, String exception, List<TracebackFrame> outermostFirst, @Nullable Span span) {
        Diagnostic error = Diagnostic.error(who + " failed: " + exception, span);
        List<TracebackFrame> own = outermostFirst.stream()
                .filter(frame -> frame.file().startsWith(path.getParent() + "/")
                        && !frame.file().contains("/site-packages/"))
                .toList();
        for (int i = own.size() - 1; i >= Math.max(0, own.size() - SHOWN_FRAMES); i--) {
            TracebackFrame frame = own.get(i);
            error = error.withNote("at " + shown(Path.of(frame.file())) + ":" + frame.line()
                    + (frame.function().isEmpty() ? "" : ", in " + frame.function()) + text(frame));
        }
        return error;
    }

    @Override
    public String toString() {
        return shown(path);
    }

    private String shown(Path file) {
        return (file.startsWith(processEnvironment.folder())
                        ? processEnvironment.folder().relativize(file)
                        : file)
                .toString();
    }

    private static String text(TracebackFrame frame) {
        try {
            return new String(Files.readAllBytes(Path.of(frame.file())), StandardCharsets.UTF_8)
                    .lines()
                    .skip(Math.max(0, frame.line() - 1))
                    .findFirst()
                    .map(line -> ": " + line.strip())
                    .orElse("");
        } catch (IOException gone) {
            return "";
        }
    }
}
