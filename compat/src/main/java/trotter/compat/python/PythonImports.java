package trotter.compat.python;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.language.source.Diagnostic;

/** Finds the user's own modules that a Python file imports, so that they can travel with it. */
public final class PythonImports {
    private static final Pattern IMPORT =
            Pattern.compile("(?m)(?:^|[;:])[ \\t]*(?:from[ \\t]+(\\w+)|import[ \\t]+([\\w., \\t]+))");

    private PythonImports() {}

    /** The file, and the modules and packages beside it that it names at any depth. */
    public static Set<Path> withModules(Path file) {
        Set<Path> found = new LinkedHashSet<>();
        try {
            add(file, Objects.requireNonNull(file.getParent()), found);
        } catch (IOException failure) {
            throw Diagnostic.error("cannot read what '" + file + "' imports: " + failure, null)
                    .exception(failure);
        }
        return found;
    }

    private static void add(Path module, Path folder, Set<Path> found) throws IOException {
        if (!Files.exists(module) || !found.add(module)) {
            return;
        }
        List<Path> sources;
        try (var inside = Files.walk(module)) {
            sources = inside.filter(path -> path.equals(module)
                            ? Files.isRegularFile(path)
                            : path.toString().endsWith(".py"))
                    .toList();
        }
        for (Path source : sources) {
            for (Matcher line = IMPORT.matcher(Files.readString(source, StandardCharsets.ISO_8859_1)); line.find(); ) {
                for (String imported :
                        Objects.requireNonNullElse(line.group(1), line.group(2)).split(",", -1)) {
                    String name = imported.strip().split("\\W", -1)[0];
                    add(folder.resolve(name + ".py"), folder, found);
                    if (!name.isEmpty() && Files.exists(folder.resolve(name).resolve("__init__.py"))) {
                        add(folder.resolve(name), folder, found);
                    }
                }
            }
        }
    }
}
