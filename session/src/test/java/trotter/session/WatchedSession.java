package trotter.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.JobResult;
import trotter.engine.local.LocalBackend;
import trotter.language.explain.ExecutionEstimate;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.outcome.Observer;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;

/** Runs a script locally, and shows a test each job first. */
final class WatchedSession implements Backend, Observer {
    private final Backend local = new LocalBackend();
    private final List<String> problems = new ArrayList<>();
    private final Consumer<Job> watcher;

    private WatchedSession(Consumer<Job> watcher) {
        this.watcher = watcher;
    }

    /** Returns the script's failures. */
    static List<String> problems(Path folder, Settings settings, String script, Consumer<Job> watcher) {
        Host host = Host.silent(folder, Map.of("HOME", folder.toString(), "PATH", System.getenv("PATH")));
        WatchedSession watched = new WatchedSession(watcher);
        try (Session session = new Session(host, settings, watched, (context, registrations) -> watched)) {
            session.run(ScriptRequest.ofText(new Source("script.pig", script), List.of(), List.of()));
        }
        return watched.problems;
    }

    @Override
    public JobResult run(Job job) {
        watcher.accept(job);
        return local.run(job);
    }

    @Override
    public ExecutionEstimate estimate(Job job) {
        return local.estimate(job);
    }

    @Override
    public void failed(ScriptException failure) {
        problems.add(failure.diagnostics().toString());
    }
}
