package trotter.bench.guest;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** An input as the SQL engines see it. */
enum Table {
    VIEWS(
            "views.tsv",
            "who string, project string, page string, action int, seconds int, ts bigint, revenue double, info string"),
    PACKED("packed/*.gz", VIEWS.columns),
    COLUMNAR("views.parquet", VIEWS.columns),
    SALES(
            "sales.parquet",
            "who string, project string, day date, moment timestamp_ntz, quantity int, price decimal(15, 2), discount decimal(15, 2)"),
    EVENTS("events.json", ""),
    EXPORTED("views.csv", ""),
    USERS("users.tsv", "name string, age int, city string"),
    CITIES("cities.tsv", "town string, country string"),
    LINES("text.txt", "line string"),
    REQUESTS("access.log", "line string"),
    TINY("tiny.tsv", USERS.columns);

    final String files;
    final String columns;

    Table(String files, String columns) {
        this.files = files;
        this.columns = columns;
    }

    /** Whether each engine finds the columns for itself. */
    boolean isInferred() {
        return columns.isEmpty();
    }

    boolean isJson() {
        return files.endsWith(".json");
    }

    boolean isParquet() {
        return files.endsWith(".parquet");
    }

    /** The tables that some SQL names outside quotes, so that an engine pays for no others. */
    static List<Table> namedIn(String sql) {
        List<String> words =
                List.of(sql.replaceAll("'[^']*'", "").toUpperCase(Locale.ROOT).split("\\W+"));
        return Arrays.stream(values())
                .filter(table -> words.contains(table.name()))
                .toList();
    }
}
