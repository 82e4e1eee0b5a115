package trotter.bench;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** DuckDB's side of TPC-H: the queries in the generator's jar, adapted to our files by rules that hold for them all. */
final class TpchSql {
    private static final Pattern DATE =
            Pattern.compile("(?i)\\bdate[ (]'([\\d-]+)'\\)?(?:\\s+([-+]) interval '(\\d+)' (\\w+))?");

    private TpchSql() {}

    /** The query, after a view for each table that it names. */
    static String query(int number, boolean parquet) throws IOException {
        String sql;
        try (InputStream in = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            if (in == null) {
                throw new IOException("TPC-H has no query " + number);
            }
            sql = adapted(new String(in.readAllBytes(), StandardCharsets.UTF_8), parquet);
        }
        List<String> words = List.of(sql.split("\\W+"));
        return TpchTable.getTables().stream()
                        .filter(table -> words.contains(table.getTableName()))
                        .map(table -> "CREATE VIEW " + table.getTableName() + " AS FROM "
                                + (parquet ? "'" + table.getTableName() + ".parquet'" : textReader(table, "DATE"))
                                + ";\n")
                        .collect(Collectors.joining())
                + sql;
    }

    /** Copies every table to a Parquet file in the folder, with its dates as text. */
    static String copyToParquet(String folder) {
        return TpchTable.getTables().stream()
                .map(table -> "COPY (FROM " + textReader(table, "VARCHAR") + ") TO '" + folder + "/"
                        + table.getTableName() + ".parquet';\n")
                .collect(Collectors.joining());
    }

    /**
     * Dates are text in the Parquet files, so date constants become text too, which saves DuckDB a cast for each row. A
     * view becomes a table, because a sum of doubles that is computed twice may not equal itself.
     */
    static String adapted(String sql, boolean datesAreText) {
        return DATE.matcher(sql)
                .replaceAll(date -> "'" + value(date) + "'")
                .replaceAll("extract\\(YEAR FROM (\\w+)\\)", datesAreText ? "left($1, 4)" : "$0")
                .replaceAll("decimal '([\\d.]+)'", "$1")
                .replace("CREATE OR REPLACE VIEW", "CREATE TEMP TABLE")
                .replaceAll("(?m)^--.*", "")
                .strip();
    }

    private static LocalDate value(MatchResult date) {
        LocalDate day = LocalDate.parse(date.group(1));
        return date.group(2) == null
                ? day
                : day.plus(Long.parseLong(date.group(2) + date.group(3)), ChronoUnit.valueOf(date.group(4) + "S"));
    }

    private static String textReader(TpchTable<?> table, String dateType) {
        return "read_csv('" + table.getTableName()
                + ".tbl', delim = '|', quote = '', escape = '', header = false, auto_detect = false, columns = {"
                + table.getColumns().stream()
                        .map(column -> column.getColumnName() + ": '" + type(column, dateType) + "'")
                        .collect(Collectors.joining(", "))
                + "})";
    }

    private static String type(TpchColumn<?> column, String dateType) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INTEGER";
            case DOUBLE -> "DOUBLE";
            case DATE -> dateType;
            case VARCHAR -> "VARCHAR";
        };
    }
}
