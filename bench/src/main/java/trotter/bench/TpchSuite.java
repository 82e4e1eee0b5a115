package trotter.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The 22 queries of TPC-H, on text or on Parquet. */
record TpchSuite(boolean parquet, double scale) implements Suite {
    @Override
    public String scripts() {
        return "tpch";
    }

    @Override
    public String data() {
        return (parquet ? "tpch-parquet-" : "tpch-text-") + scale;
    }

    @Override
    public void write(Path folder, Scratch scratch, Commands commands) throws IOException, InterruptedException {
        new TpchGenerator(scale).writeTo(parquet ? scratch.folder() : folder);
        if (parquet) {
            scratch.run(commands.sql(
                    Engine.DUCKDB, TpchSql.copyToParquet(folder.getFileName().toString()), scratch.folder(), folder));
        }
    }

    /** The SQL is adapted to DuckDB alone, and Apache Pig has no Parquet loader of its own. */
    @Override
    public boolean runsOn(Engine engine) {
        return engine != Engine.SPARK && !(parquet && engine == Engine.APACHE_PIG);
    }

    @Override
    public String sql(Workload workload, Engine engine) throws IOException {
        return TpchSql.query(Integer.parseInt(workload.name().substring("q".length())), parquet);
    }

    @Override
    public List<String> parameters() {
        return parquet
                ? List.of("SUFFIX=parquet", "LOADER=ParquetLoader()")
                : List.of("SUFFIX=tbl", "LOADER=PigStorage('|')");
    }
}
