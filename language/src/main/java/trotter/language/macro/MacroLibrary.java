package trotter.language.macro;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;

/** The macros that have been defined and the files that have been imported. */
final class MacroLibrary {
    private final ImportResolver imports;
    private final Map<String, Macro> macros = new HashMap<>();
    private final Set<String> imported = new HashSet<>();
    private final List<String> registered = new ArrayList<>();
    private @Nullable String searchPath;

    MacroLibrary(ImportResolver imports) {
        this.imports = imports;
    }

    void define(Macro macro) {
        Macro earlier = macros.putIfAbsent(macro.name().text(), macro);
        // A script that is run twice brings the same definition twice.
        if (earlier != null && !earlier.isSameAs(macro)) {
            throw Diagnostic.error(
                            "macro '" + macro.name().text() + "' is defined twice",
                            macro.name().span())
                    .withLabel("give this one another name")
                    .withNote("the first definition is at " + earlier.name().span())
                    .exception();
        }
    }

    Macro macro(Name name) {
        Macro macro = macros.get(name.text());
        if (macro == null) {
            throw Diagnostic.error("no macro '" + name.text() + "'", name.span())
                    .because(Diagnostic.Cause.UNKNOWN_NAME)
                    .withNearest(name.text(), new TreeSet<>(macros.keySet()))
                    .withNote("DEFINE or IMPORT it; a function is called in a FOREACH, as in b = FOREACH a GENERATE "
                            + name.text() + "(x);")
                    .exception();
        }
        return macro;
    }

    List<Macro> uncalled() {
        return macros.values().stream()
                .filter(macro -> !macro.wasCalled())
                .sorted(Comparator.comparingInt(macro -> macro.name().span().start()))
                .toList();
    }

    /** Notes the statements that decide where IMPORT looks. */
    void observe(Statement statement) {
        if (statement instanceof Statement.Register register) {
            registered.add(register.path().text());
        } else if (statement instanceof Statement.SetProperty set
                && set.key() != null
                && set.value() != null
                && set.key().text().equals(Setting.IMPORT_PATH.key())) {
            searchPath = set.value().text();
        }
    }

    Source find(Name path) {
        try {
            return imports.find(path.text(), searchPath, List.copyOf(registered));
        } catch (ScriptException unreadable) {
            throw unreadable.orAt(path.span());
        }
    }

    /** True only once for each file. */
    boolean isFirstImport(Source file) {
        return imported.add(file.name());
    }
}
