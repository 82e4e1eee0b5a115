package trotter.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Everyday tasks on made-up page views. Each script has its SQL beside it. */
record GeneralSuite(double scale, long seed) implements Suite {
    private static final String COPY_TO_OTHER_FORMATS = """
            COPY (FROM views) TO '%1$s/views.parquet';
            COPY (SELECT who, project, epoch_ms(ts)::DATE AS day, epoch_ms(ts) AS moment, action AS quantity,
                revenue::DECIMAL(15, 2) AS price, (seconds %% 11 / 100)::DECIMAL(15, 2) AS discount FROM views)
            TO '%1$s/sales.parquet';
            COPY (SELECT who, project, page, ts, {'action': action, 'seconds': seconds, 'revenue': revenue} AS visit,
                string_split(trim(info, '[]'), ',') AS tags FROM views) TO '%1$s/events.json';
            COPY (SELECT * REPLACE (epoch_ms(ts) AS ts) FROM views) TO '%1$s/views.csv';
            """;

    /** DuckDB neither reads nor writes ORC. */
    private static final String COPY_TO_ORC = """
            views = LOAD '$DATA/views.parquet' USING ParquetLoader();
            STORE views INTO '$DATA/views.orc' USING OrcStorage();
            """;

    @Override
    public String scripts() {
        return "workloads";
    }

    @Override
    public String data() {
        return "data-" + Generator.EDITION + "-" + scale + "-" + seed;
    }

    @Override
    public void write(Path folder, Scratch scratch, Commands commands) throws IOException, InterruptedException {
        new Generator(scale, seed).writeTo(folder);
        scratch.run(commands.sql(Engine.DUCKDB, COPY_TO_OTHER_FORMATS.formatted(folder.getFileName()), folder, folder));
        scratch.run(commands.trotter(List.of("-p", "DATA=" + folder, "-e", COPY_TO_ORC)));
    }

    @Override
    public boolean runsOn(Engine engine) {
        return true;
    }

    /** An engine has a file of its own where its dialect needs that. */
    @Override
    public String sql(Workload workload, Engine engine) throws IOException {
        Path own = workload.beside(engine.word() + ".sql");
        return Files.readString(Files.exists(own) ? own : workload.beside("sql"));
    }

    @Override
    public List<String> parameters() {
        return List.of();
    }
}
