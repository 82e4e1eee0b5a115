package trotter.compat.function;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Paths;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.pig.EvalFunc;
import trotter.compat.code.LocalMode;
import trotter.compat.code.UserCodeContext;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** The files that a function asks to find in the working folder, through {@code getCacheFiles} and {@code getShipFiles}. */
final class CacheFiles {
    private CacheFiles() {}

    /** Records each file's path, by its link name, in the UDFContext properties, which tasks receive. */
    static void note(EvalFunc<?> function, String signature, UserCodeContext context) {
        for (String entry : Objects.requireNonNullElse(function.getCacheFiles(), List.<String>of())) {
            note(entry, !LocalMode.holdsFor(context.settings().text(Setting.MODE)), signature, context);
        }
        for (String entry : Objects.requireNonNullElse(function.getShipFiles(), List.<String>of())) {
            // Jars are shipped for the class path, where they already are.
            if (!entry.endsWith(".jar")) {
                note(entry, false, signature, context);
            }
        }
    }

    /** @param onCluster whether a path without a scheme is on the default file system */
    private static void note(String entry, boolean onCluster, String signature, UserCodeContext context) {
        int mark = entry.lastIndexOf('#');
        Path written = new Path(mark < 0 ? entry : entry.substring(0, mark));
        String scheme = written.toUri().getScheme();
        Path full = (scheme == null ? onCluster : !scheme.equals("file")) ? qualified(written, context) : written;
        URI uri = full.toUri();
        String folder = context.settings().text(Setting.WORKING_FOLDER);
        String file = uri.getScheme() == null || uri.getScheme().equals("file")
                ? Paths.get(folder.startsWith("/") ? folder : "")
                        .resolve(uri.getPath())
                        .toAbsolutePath()
                        .toString()
                : full.toString();
        String name = mark < 0 ? written.getName() : entry.substring(mark + 1);
        recorded(signature, context).put(name, file);
        if (file.startsWith("/")) {
            context.code().links().note(name, Paths.get(file));
        } else {
            context.code().tokenSources().put(file, tokens -> tokens.fetch(full, context.configuration()));
        }
    }

    private static Path qualified(Path written, UserCodeContext context) {
        try {
            String text = written.toString().replaceFirst("^(\\w+):/(?!/)", "$1:///");
            Path path = new Path(LocalMode.qualify(text, context.configuration()));
            return path.getFileSystem(context.configuration()).makeQualified(path);
        } catch (IOException | IllegalArgumentException reportedWhenLinked) {
            return written;
        }
    }

    /**
     * Links the recorded files into the working folder. A failure only warns: Apache Pig makes no links in local mode,
     * so many functions work without them.
     */
    static void link(String signature, Span span, UserCodeContext context) {
        Properties recorded = recorded(signature, context);
        for (String name : recorded.stringPropertyNames()) {
            String file = recorded.getProperty(name);
            try {
                if (file.startsWith("/")) {
                    context.code().links().add(name, Paths.get(file));
                } else {
                    context.code().links().addCopy(name, new Path(file), context.configuration());
                }
            } catch (IOException failure) {
                String reason = failure instanceof FileAlreadyExistsException
                        ? "another file has that name"
                        : failure.toString().lines().findFirst().orElse("");
                String message = "cannot offer " + file + " to the function as '" + name + "': " + reason;
                context.task().warnings().warn(List.of(span, name), 1, () -> Diagnostic.warning(message, span));
            }
        }
    }

    private static Properties recorded(String signature, UserCodeContext context) {
        return context.udfContext().getUDFProperties(CacheFiles.class, new String[] {signature});
    }
}
