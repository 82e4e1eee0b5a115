package trotter.bench.guest;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs SQL on Spark, with every core of this machine. */
public final class SparkSql {
    /** Spark's default of 200 is meant for a cluster, and would only slow it here. */
    private static final long PARTITIONS_PER_CORE = 4;

    private static final Map<String, String> PLAIN_TEXT = Map.of("sep", "\t", "quote", "");

    private SparkSql() {}

    /** The arguments are the SQL, the data's folder and the output's. Each statement gives one output. */
    public static void main(String[] arguments) throws IOException {
        String script = arguments[0];
        try (SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config(
                        "spark.sql.shuffle.partitions",
                        PARTITIONS_PER_CORE * Runtime.getRuntime().availableProcessors())
                .getOrCreate()) {
            for (Table table : Table.namedIn(script)) {
                read(spark, table, arguments[1] + "/" + table.files).createOrReplaceTempView(table.name());
            }
            int outputs = 0;
            for (String sql : List.of(script.strip().split(";\\s*"))) {
                spark.sql(sql).write().options(PLAIN_TEXT).csv(arguments[2] + "/" + outputs++);
            }
        }
    }

    private static Dataset<Row> read(SparkSession spark, Table table, String files) {
        if (table.isJson()) {
            return spark.read().json(files);
        } else if (table.isInferred()) {
            return spark.read()
                    .option("header", true)
                    .option("inferSchema", true)
                    .csv(files);
        }
        DataFrameReader reader = spark.read().schema(table.columns);
        return table.isParquet()
                ? reader.parquet(files)
                : reader.options(PLAIN_TEXT).csv(files);
    }
}
