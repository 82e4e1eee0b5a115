package trotter.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.job.Backend;
import trotter.engine.job.Job;
import trotter.engine.job.Outcome;
import trotter.engine.job.Progress;
import trotter.engine.local.LocalBackend;
import trotter.engine.planner.StagePlanner;
import trotter.engine.stage.StagePlan;
import trotter.language.explain.Forecast;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.report.JobReport;
import trotter.session.report.Observer;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;

class StagesTest {
    private static final String SCRIPT = """
            a = LOAD 'in' AS (k:chararray, n:int, m:map[]);
            raw = LOAD 'in' USING PigStorage('\\t');
            total = FOREACH (GROUP a ALL) GENERATE SUM(a.n) AS n;
            shares = FOREACH a GENERATE k, (n IN (1, 2) ? n * 1.0 / total.n : -n), m#'x', {(1, ['y'#2])}, FLATTEN(TOKENIZE(k));
            counts = FOREACH (GROUP a BY (k, n)) { big = FILTER a BY n > 1; once = DISTINCT big.k; GENERATE group, COUNT(once), AVG(a.n); };
            best = FOREACH (GROUP a BY k) { sorted = ORDER a BY n; top = LIMIT sorted 1; GENERATE FLATTEN(top); };
            cubed = CUBE a BY CUBE(k, n);
            both = COGROUP a BY k INNER, raw BY $0;
            joined = JOIN a BY k, raw BY $0;
            padded = JOIN a BY k FULL, best BY k;
            ranked = RANK (DISTINCT (UNION a, best)) BY n DESC;
            first = LIMIT (ORDER raw BY *) 1;
            ASSERT a BY k MATCHES '.*';
            STORE shares INTO 'shares'; STORE counts INTO 'counts'; STORE cubed INTO 'cubed'; STORE both INTO 'both';
            STORE joined INTO 'joined'; STORE padded INTO 'padded'; STORE ranked INTO 'ranked'; STORE first INTO 'first';
            """;

    @TempDir
    Path folder;

    private final List<String> problems = new ArrayList<>();
    private int shippedStages;

    @Test
    void stagesCanBeShippedToAnotherJvm() throws IOException {
        Files.writeString(folder.resolve("in"), "a b\t1\t[x#1]\nc\t2\t[]\n");
        Host host = new Host(
                folder,
                Map.of("HOME", folder.toString()),
                Map.of(),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream());
        Settings large = Settings.DEFAULTS.with("pig.small.input.bytes", "0").with("pig.split.bytes", "8");
        try (Session session = new Session(host, large, new Problems(), new Shipper())) {
            session.run(ScriptRequest.ofText(new Source("script.pig", SCRIPT), List.of(), List.of()));
        }
        assertThat(problems).isEmpty();
        assertThat(shippedStages).isGreaterThan(10);
    }

    /** Serialises each job's stages and reads them back, before running it as usual. */
    private final class Shipper implements Backend {
        private final Backend local = new LocalBackend();

        @Override
        public Outcome run(Job job) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(new StagePlanner(job, 4, 1 << 26).plan());
                out.flush();
                shippedStages += ((StagePlan)
                                new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                        .stages()
                        .size();
            } catch (IOException | ClassNotFoundException failure) {
                problems.add(failure.toString());
            }
            return local.run(job);
        }

        @Override
        public Forecast forecast(Job job) {
            return local.forecast(job);
        }
    }

    private final class Problems implements Observer {
        @Override
        public void failed(ScriptException failure) {
            problems.add(failure.diagnostics().toString());
        }

        @Override
        public void warned(Diagnostic warning) {}

        @Override
        public void jobStarted(Progress progress) {}

        @Override
        public void jobEnded(JobReport report) {}
    }
}
