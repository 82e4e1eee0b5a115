package trotter.session.outcome;

import trotter.engine.job.Progress;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;

/** Passes every event on to another observer. A subclass overrides the events that it wants to see on the way. */
public abstract class ForwardingObserver implements Observer {
    protected Observer next;

    protected ForwardingObserver(Observer next) {
        this.next = next;
    }

    @Override
    public void failed(ScriptException error) {
        next.failed(error);
    }

    @Override
    public void warned(Diagnostic warning) {
        next.warned(warning);
    }

    @Override
    public void scriptRead(Source script) {
        next.scriptRead(script);
    }

    @Override
    public void scriptImported(Source file) {
        next.scriptImported(file);
    }

    @Override
    public void parameterUsed(String name, String value) {
        next.parameterUsed(name, value);
    }

    @Override
    public void noted(String note) {
        next.noted(note);
    }

    @Override
    public void jobStarted(Progress progress) {
        next.jobStarted(progress);
    }

    @Override
    public void jobEnded(JobReport report) {
        next.jobEnded(report);
    }

    @Override
    public int width() {
        return next.width();
    }
}
