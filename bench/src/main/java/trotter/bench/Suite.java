package trotter.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A set of workloads, with the data that they read. */
sealed interface Suite permits GeneralSuite, TpchSuite {
    /** The folder of its scripts, in {@code bench}. */
    String scripts();

    /** The folder of its data, in {@code bench/target}. Other data has another name. */
    String data();

    double scale();

    /** Writes the data into the empty folder. DuckDB writes all Parquet, so that Trotter does not choose its layout. */
    void write(Path folder, Scratch scratch, Commands commands) throws IOException, InterruptedException;

    boolean runsOn(Engine engine);

    String sql(Workload workload, Engine engine) throws IOException;

    /** What its scripts need besides the parameters that all are given, each as {@code NAME=value}. */
    List<String> parameters();
}
