package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows and statistics agree with DuckDB on random rows. Each seed takes the next mode. */
class AnalyticsTest {
    private static final List<Mode> MODES =
            List.of(Mode.DEFAULT, Mode.TINY_BATCHES, Mode.SPILLING, Mode.LARGE_INPUT, Mode.UNOPTIMISED);
    private static final String LOAD =
            "a = LOAD 'in' AS (id:int, k:int, tag:chararray, n:long, d:double, money:bigdecimal, t:datetime);\n";
    private static final String TABLE = """
            CREATE TABLE a AS FROM read_csv('%s', delim = '\t', header = false, auto_detect = false, columns =
            {id: 'INT', k: 'INT', tag: 'TEXT', n: 'BIGINT', d: 'DOUBLE', money: 'DECIMAL(12,2)', t: 'TIMESTAMP'})""";

    @TempDir
    Path folder;

    private Random random = new Random(0);

    static LongStream seeds() {
        return Seeds.orFirst(15);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void windowsAgree(long seed) throws IOException, SQLException {
        writeRows(seed);
        List<String> windows = IntStream.range(0, 12).mapToObj(i -> window()).toList();
        String items = "id, " + String.join(", ", windows);
        compare(seed, "b = FOREACH a GENERATE " + items + ";", "SELECT " + items + " FROM a");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void statisticsAgree(long seed) throws IOException, SQLException {
        writeRows(seed);
        double fraction = random.nextInt(101) / 100.0;
        String key = pick("k", "id % 50", "id * 0");
        compare(seed, """
                g = GROUP a BY COALESCE(%s, -1);
                b = FOREACH g GENERATE group, MEDIAN(a.n), MEDIAN(a.money), QUANTILE(a.d, %s), STDDEV(a.d), VARIANCE(a.n),
                    SUM(STDDEV(a.n)) OVER (ORDER BY group), DATE_TRUNC('week', MIN(a.t)), GetDayOfWeek(MAX(a.t));
                """.formatted(key, fraction), """
                SELECT coalesce(%s, -1) g, median(n), median(money::DOUBLE), quantile_cont(d, %s::DOUBLE), stddev(d), variance(n),
                    sum(stddev(n)) OVER (ORDER BY g), date_trunc('week', min(t))::TIMESTAMP, isodow(max(t))
                FROM a GROUP BY g""".formatted(key, fraction));
    }

    /** A window in the words that Pig Latin and SQL share. Where ties could show, the unique id breaks them. */
    private String window() {
        String partition = pick("", "PARTITION BY k", "PARTITION BY tag", "PARTITION BY k, tag", "PARTITION BY id % 7");
        String order = " ORDER BY " + orderKey() + (random.nextBoolean() ? "" : ", " + orderKey());
        String unique = order + ", id";
        String any = pick("n", "d", "money", "tag", "t");
        String aggregate = pick(
                pick("SUM", "AVG") + "(" + pick("n", "d", "money", "k + 1") + ")",
                pick("MIN", "MAX") + "(" + any + ")",
                "COUNT(" + pick("*", any) + ")",
                pick("STDDEV", "VARIANCE") + "(" + pick("n", "d") + ")");
        return switch (random.nextInt(9)) {
            case 0 -> aggregate + " OVER (" + partition + ")";
            case 1, 2 -> aggregate + " OVER (" + partition + order + ")";
            case 3 -> pick("RANK", "DENSE_RANK") + "() OVER (" + partition + order + ")";
            case 4 -> "id - ROW_NUMBER() OVER (" + partition + unique + ")";
            case 5 ->
                pick("LAG", "LEAD") + "("
                        + pick(any, any + ", " + distance(), "n, " + distance() + ", " + pick("-1", "id")) + ") OVER ("
                        + partition + unique + ")";
            default -> aggregate + " OVER (" + partition + unique + " ROWS BETWEEN " + frame() + ")";
        };
    }

    private String orderKey() {
        return pick("k", "tag", "n", "d", "money", "t")
                + pick("", " DESC")
                + pick("", "", " NULLS FIRST", " NULLS LAST");
    }

    private String frame() {
        int one = random.nextBoolean() ? distance() : -distance();
        int other = random.nextBoolean() ? distance() : -distance();
        return (random.nextInt(4) == 0 ? "UNBOUNDED PRECEDING" : bound(Math.min(one, other))) + " AND "
                + (random.nextInt(4) == 0 ? "UNBOUNDED FOLLOWING" : bound(Math.max(one, other)));
    }

    private static String bound(int rows) {
        return rows == 0 ? "CURRENT ROW" : Math.abs(rows) + (rows < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private int distance() {
        return random.nextInt(random.nextBoolean() ? 4 : 60);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private void writeRows(long seed) throws IOException {
        random = new Random(new Random(seed).nextLong());
        List<String> lines = new ArrayList<>();
        for (int id = 0, count = 1 + random.nextInt(mode(seed) == Mode.DEFAULT ? 25_000 : 300); id < count; id++) {
            List<Object> values = List.of(
                    random.nextInt(4) * random.nextInt(3),
                    pick("a", "b", "é", "a longer text than one word"),
                    random.nextInt(40) - 10,
                    1e6 + random.nextInt(1000) / 10.0,
                    BigDecimal.valueOf(random.nextInt(20_000) - 5000, 2),
                    LocalDateTime.of(2024, 1, 1, 0, 0, 1).plusHours(random.nextInt(900)));
            StringBuilder line = new StringBuilder().append(id);
            values.forEach(value -> line.append('\t').append(random.nextInt(8) == 0 ? "" : value));
            lines.add(line.toString());
        }
        Files.write(folder.resolve("in"), lines);
    }

    private static Mode mode(long seed) {
        return MODES.get((int) (seed % MODES.size()));
    }

    /** The first field of each result is a unique number. */
    private void compare(long seed, String statements, String query) throws IOException, SQLException {
        List<String> flags = new ArrayList<>(mode(seed).flags());
        flags.add("-Dpig.datetime.default.tz=UTC");
        List<String> ours = Run.ofScript(folder, LOAD + statements + "c = ORDER b BY $0; DUMP c;", flags)
                .succeeded()
                .out()
                .lines()
                .toList();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            statement.execute(TABLE.formatted(folder.resolve("in")));
            try (ResultSet theirs = statement.executeQuery(query + " ORDER BY 1")) {
                for (String line : ours) {
                    assertThat(theirs.next()).isTrue();
                    String[] fields = line.substring(1, line.length() - 1).split(",", -1);
                    assertThat(fields).hasSize(theirs.getMetaData().getColumnCount());
                    for (int i = 0; i < fields.length; i++) {
                        compareField(fields[i], theirs, i + 1, line);
                    }
                }
                assertThat(theirs.next()).isFalse();
            }
        }
    }

    private static void compareField(String ours, ResultSet theirs, int column, String line) throws SQLException {
        Object value = theirs.getObject(column);
        String name = theirs.getMetaData().getColumnName(column);
        if (value instanceof Double number && !ours.isEmpty()) {
            assertThat(Double.parseDouble(ours))
                    .as("%s in %s", name, line)
                    .isCloseTo(number, within(1e-7 + 1e-9 * Math.abs(number)));
        } else {
            String expected = value instanceof java.sql.Timestamp time
                    ? time.toLocalDateTime().format(DateTimeFormatter.ISO_LOCAL_DATE_TIME) + ".000Z"
                    : Objects.toString(value, "");
            assertThat(ours).as("%s in %s", name, line).isEqualTo(expected);
        }
    }
}
