package trotter.bench.guest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Runs SQL on DuckDB, and prints how many seconds that took without the JVM's start. */
public final class DuckDb {
    private DuckDb() {}

    /** The arguments are the SQL, the data's folder and the output's. Each SELECT gives one output. */
    public static void main(String[] arguments) throws IOException, SQLException {
        String script = arguments[0];
        // The first connection unpacks the native library.
        DriverManager.getConnection("jdbc:duckdb:").close();
        long start = System.nanoTime();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET file_search_path = " + quoted(arguments[1]));
            for (Table table : Table.namedIn(script)) {
                statement.execute("CREATE VIEW " + table + " AS FROM " + reader(table));
            }
            int outputs = 0;
            for (String sql : List.of(script.strip().split(";\\s*"))) {
                if (sql.startsWith("SELECT")) {
                    Path folder = Files.createDirectories(Path.of(arguments[2], Integer.toString(outputs++)));
                    statement.execute("COPY (" + sql + ") TO "
                            + quoted(folder.resolve("part").toString())
                            + " (FORMAT csv, DELIMITER '\t', HEADER false, QUOTE '')");
                } else {
                    statement.execute(sql);
                }
            }
        }
        System.out.println((System.nanoTime() - start) / 1e9);
    }

    private static String reader(Table table) {
        if (table.isInferred()) {
            return (table.isJson() ? "read_json(" : "read_csv(") + quoted(table.files) + ")";
        }
        return table.isParquet()
                ? "read_parquet(" + quoted(table.files) + ")"
                : "read_csv(" + quoted(table.files)
                        + ", delim = '\t', quote = '', escape = '', header = false, auto_detect = false, columns = {"
                        + table.columns.replaceAll("(\\w+) (\\w+)", "'$1': '$2'") + "})";
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
