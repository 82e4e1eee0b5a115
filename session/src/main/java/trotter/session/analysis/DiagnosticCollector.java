package trotter.session.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import trotter.language.parameter.Placeholders;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.outcome.ForwardingObserver;
import trotter.session.outcome.Observer;

/** Keeps the errors, warnings and texts of one analysis, and passes them on. */
public final class DiagnosticCollector extends ForwardingObserver {

    private final AnalysisPolicy policy;
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Set<Diagnostic> unchecked = new HashSet<>();
    private final List<Source> scripts = new ArrayList<>();
    private final Map<String, Source> imports = new LinkedHashMap<>();

    public DiagnosticCollector(Observer next, AnalysisPolicy policy) {
        super(next);
        this.policy = policy;
    }

    public List<Diagnostic> diagnostics() {
        return List.copyOf(diagnostics);
    }

    public List<Source> scripts() {
        return List.copyOf(scripts);
    }

    public List<Source> imports() {
        return List.copyOf(imports.values());
    }

    @Override
    public void scriptRead(Source script) {
        scripts.add(script);
        super.scriptRead(script);
    }

    @Override
    public void scriptImported(Source file) {
        imports.putIfAbsent(file.name(), file);
        super.scriptImported(file);
    }

    @Override
    public void failed(ScriptException error) {
        diagnostics.addAll(error.diagnostics());
        super.failed(error);
    }

    /** Offline, a warning about a placeholder or a missing file says nothing about the script, and is dropped. */
    @Override
    public void warned(Diagnostic warning) {
        boolean keep = warning.cause() == Diagnostic.Cause.UNCHECKED
                ? unchecked.add(warning)
                : policy == AnalysisPolicy.ONLINE
                        || (warning.cause() != Diagnostic.Cause.ABSENT_FILE
                                && !Placeholders.occurIn(warning.message()));
        if (keep) {
            diagnostics.add(warning);
            super.warned(warning);
        }
    }
}
