package trotter.lint;

import java.util.ArrayList;
import java.util.List;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.outcome.ForwardingObserver;
import trotter.session.outcome.Observer;

/** Holds errors and warnings back until it is known that they are worth showing. */
final class HeldDiagnostics extends ForwardingObserver {
    private final List<Runnable> held = new ArrayList<>();

    HeldDiagnostics(Observer next) {
        super(next);
    }

    @Override
    public void failed(ScriptException error) {
        held.add(() -> next.failed(error));
    }

    @Override
    public void warned(Diagnostic warning) {
        held.add(() -> next.warned(warning));
    }

    void release() {
        held.forEach(Runnable::run);
    }
}
