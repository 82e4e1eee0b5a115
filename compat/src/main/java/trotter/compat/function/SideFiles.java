package trotter.compat.function;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.pig.EvalFunc;
import trotter.compat.code.LocalMode;
import trotter.compat.code.UserCodeContext;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** The files that a function asks to find in the working folder, through {@code getCacheFiles} and {@code getShipFiles}. */
final class SideFiles {
    private SideFiles() {}

    /** Leaves the files' paths by their wanted names among the properties that reach tasks. */
    static void note(EvalFunc<?> function, String signature, UserCodeContext scope) {
        for (String entry : Objects.requireNonNullElse(function.getCacheFiles(), List.<String>of())) {
            note(entry, !LocalMode.holdsFor(scope.settings().text(Setting.MODE)), signature, scope);
        }
        for (String entry : Objects.requireNonNullElse(function.getShipFiles(), List.<String>of())) {
            // Jars are shipped for the class path, where they already are.
            if (!entry.endsWith(".jar")) {
                note(entry, false, signature, scope);
            }
        }
    }

    /** @param onCluster whether a path without a scheme is on the default file system */
    private static void note(String entry, boolean onCluster, String signature, UserCodeContext scope) {
        int mark = entry.lastIndexOf('#');
        org.apache.hadoop.fs.Path written = new org.apache.hadoop.fs.Path(mark < 0 ? entry : entry.substring(0, mark));
        String scheme = written.toUri().getScheme();
        org.apache.hadoop.fs.Path full =
                (scheme == null ? onCluster : !scheme.equals("file")) ? qualified(written, scope) : written;
        URI uri = full.toUri();
        String folder = scope.settings().text(Setting.WORKING_FOLDER);
        String file = uri.getScheme() == null || uri.getScheme().equals("file")
                ? Path.of(folder.startsWith("/") ? folder : "")
                        .resolve(uri.getPath())
                        .toAbsolutePath()
                        .toString()
                : full.toString();
        String name = mark < 0 ? written.getName() : entry.substring(mark + 1);
        scope.context()
                .getUDFProperties(SideFiles.class, new String[] {signature})
                .put(name, file);
        if (file.startsWith("/")) {
            scope.code().links().note(name, Path.of(file));
        }
    }

    private static org.apache.hadoop.fs.Path qualified(org.apache.hadoop.fs.Path written, UserCodeContext scope) {
        try {
            String text = written.toString().replaceFirst("^(\\w+):/(?!/)", "$1:///");
            org.apache.hadoop.fs.Path path =
                    new org.apache.hadoop.fs.Path(LocalMode.qualify(text, scope.configuration()));
            return path.getFileSystem(scope.configuration()).makeQualified(path);
        } catch (IOException | IllegalArgumentException reportedWhenLinked) {
            return written;
        }
    }

    /** A function may well do without its file, as it must on Apache Pig in local mode, so a failure only warns. */
    static void link(String signature, Span span, UserCodeContext scope) {
        scope.context()
                .getUDFProperties(SideFiles.class, new String[] {signature})
                .forEach((name, file) -> {
                    try {
                        if (file.toString().startsWith("/")) {
                            scope.code().links().add(name.toString(), Path.of(file.toString()));
                        } else {
                            scope.code()
                                    .links()
                                    .addCopy(
                                            name.toString(),
                                            new org.apache.hadoop.fs.Path(file.toString()),
                                            scope.configuration());
                        }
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
                                                                : failure.toString()
                                                                        .lines()
                                                                        .findFirst()
                                                                        .orElse("")),
                                                span));
                    }
                });
    }
}
