package trotter.embed;

import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.outcome.JobReport;
import trotter.session.outcome.Observer;

/** Logs what is not thrown to the embedding program: warnings, notes, and why a STORE failed. */
final class LogObserver implements Observer {
    @Override
    public void failed(ScriptException failure) {}

    @Override
    public void warned(Diagnostic warning) {
        log().warn(PigExceptions.text(List.of(warning)));
    }

    @Override
    public void noted(String note) {
        log().info(note);
    }

    @Override
    public void jobEnded(JobReport report) {
        report.countedWarnings().forEach(this::warned);
        for (JobReport.Result result : report.results()) {
            ScriptException failure = result.failure();
            if (failure != null && !(result.sink().action() instanceof Sink.Dump)) {
                log().error(PigExceptions.text(failure.diagnostics()));
            }
        }
    }

    private static Log log() {
        return LogFactory.getLog("org.apache.pig.PigServer");
    }
}
