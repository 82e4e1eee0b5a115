package trotter.compat.function;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.pig.EvalFunc;
import trotter.compat.code.Scope;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** The files that a function asks to find in the working folder, through {@code getCacheFiles} and {@code getShipFiles}. */
final class SideFiles {
    private SideFiles() {}

    /** Leaves the files' paths by their wanted names among the properties that reach tasks. */
    static void note(EvalFunc<?> function, String signature, Scope scope) {
        List<String> entries = new ArrayList<>(Objects.requireNonNullElse(function.getCacheFiles(), List.of()));
        // Jars are shipped for the class path, where they already are.
        Objects.requireNonNullElse(function.getShipFiles(), List.<String>of()).stream()
                .filter(file -> !file.endsWith(".jar"))
                .forEach(entries::add);
        for (String entry : entries) {
            int mark = entry.lastIndexOf('#');
            org.apache.hadoop.fs.Path written =
                    new org.apache.hadoop.fs.Path(mark < 0 ? entry : entry.substring(0, mark));
            URI uri = written.toUri();
            if (uri.getScheme() == null || uri.getScheme().equals("file")) {
                scope.context()
                        .getUDFProperties(SideFiles.class, new String[] {signature})
                        .put(
                                mark < 0 ? written.getName() : entry.substring(mark + 1),
                                Path.of(scope.settings().text(Setting.WORKING_FOLDER))
                                        .resolve(uri.getPath())
                                        .toAbsolutePath()
                                        .toString());
            }
        }
    }

    /** A function may well do without its file, as it must on Apache Pig in local mode, so a failure only warns. */
    static void link(String signature, Span span, Scope scope) {
        scope.context()
                .getUDFProperties(SideFiles.class, new String[] {signature})
                .forEach((name, file) -> {
                    try {
                        scope.code().links().add(name.toString(), Path.of(file.toString()));
                    } catch (IOException failure) {
                        scope.task()
                                .warnings()
                                .warn(
                                        List.of(span, name),
                                        1,
                                        () -> Diagnostic.warning(
                                                "cannot offer " + file + " to the function as '" + name + "': "
                                                        + (failure instanceof java.nio.file.FileAlreadyExistsException
                                                                ? "another file has that name"
                                                                : failure),
                                                span));
                    }
                });
    }
}
