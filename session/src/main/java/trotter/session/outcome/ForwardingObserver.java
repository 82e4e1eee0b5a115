package trotter.session.outcome;

import trotter.engine.job.Progress;
import trotter.language.parameter.ParameterScope;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;

/** Passes all that it hears on to another observer. A subclass overrides what it wants to hear first. */
public abstract class ForwardingObserver implements Observer {
    protected abstract Observer next();

    @Override
    public void failed(ScriptException failure) {
        next().failed(failure);
    }

    @Override
    public void warned(Diagnostic warning) {
        next().warned(warning);
    }

    @Override
    public void scriptRead(Source script, ParameterScope parameters) {
        next().scriptRead(script, parameters);
    }

    @Override
    public void noted(String note) {
        next().noted(note);
    }

    @Override
    public void jobStarted(Progress progress) {
        next().jobStarted(progress);
    }

    @Override
    public void jobEnded(JobReport report) {
        next().jobEnded(report);
    }

    @Override
    public int width() {
        return next().width();
    }
}
