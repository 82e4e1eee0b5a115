package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.conformance.SmallHeap.joined;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each operator and format on wide rows, long values and deep nesting. The rows take more than the whole heap, and
 * the heap is five times the memory budget. So a step runs out of memory if it holds far more than it has reserved.
 *
 * <p>The seed gives each step one of those shapes, so {@code -Dseeds=1-3} tries them all. {@code -Dsteps=REGEX} picks steps.
 */
class MemorySweepTest {
    private static final int HEAP_MEGABYTES = 64;
    private static final int BUDGET_BYTES = (HEAP_MEGABYTES << 20) / 5;
    private static final int INPUT_BYTES = HEAP_MEGABYTES << 20;

    /** The input starts with more than a batch of small rows, which tell nothing of those that follow. */
    private static final int SMALL_ROWS = 2100;

    /** The input's rows are {@code a}, and their keys alone are {@code keys}. */
    private record Step(String name, String statements, long rows) {}

    /** The fields that follow {@code n} and {@code k}, and their text in a large row and in a small one. */
    private record Payload(String fields, IntFunction<String> large, String small) {
        int largeRows(int bytes) {
            return bytes / large.apply(0).length();
        }
    }

    private enum Shape {
        WIDE_ROWS,
        LONG_VALUES,
        DEEP_NESTING;

        Payload payload(SplittableRandom random) {
            int width = random.nextInt(300, 600);
            String word = "w".repeat(random.nextInt(60, 120));
            String text = "long ".repeat(random.nextInt(20_000, 60_000));
            int depth = random.nextInt(5, 8);
            return switch (this) {
                case WIDE_ROWS ->
                    new Payload(
                            joined(width, ", ", i -> "f" + i + ":chararray"),
                            row -> joined(width, "\t", i -> word + (row + i)),
                            "\t".repeat(width - 1));
                case LONG_VALUES -> new Payload("text:chararray", row -> row + text, "x");
                case DEEP_NESTING ->
                    new Payload(
                            "b:{(t:(".repeat(depth) + "m:[chararray]" + "))}".repeat(depth),
                            row -> nested(depth, "[key#" + word.repeat(30) + row + "]"),
                            "{}");
            };
        }

        /** The three outermost levels of bags have two rows, and the others one. */
        private static String nested(int depth, String inner) {
            String row = "((" + inner + "))";
            return depth == 0 ? inner : nested(depth - 1, "{" + (depth <= 3 ? row + "," + row : row) + "}");
        }
    }

    @TempDir
    Path folder;

    static Stream<Arguments> inputs() {
        return Seeds.orFirst(1)
                .boxed()
                .flatMap(seed -> Stream.of(Shape.values()).map(shape -> Arguments.of(shape, seed)));
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void operatorsAndFormatsHoldLittle(Shape shape, long seed) throws IOException {
        Payload payload = shape.payload(new SplittableRandom(seed));
        int rows = SMALL_ROWS + payload.largeRows(INPUT_BYTES);
        SmallHeap pig = new SmallHeap(folder, HEAP_MEGABYTES);
        // Half of the rows have the key 0, and each of the others has its own.
        pig.write(
                "in",
                rows,
                n -> n + "\t" + n % 2 * n + "\t" + (n < SMALL_ROWS ? payload.small : payload.large.apply(n)));
        pig.write("keys", rows, n -> n + "\t" + n % 2 * n);
        String schema = "(n:int, k:int, " + payload.fields + ")";
        List<Step> steps = new ArrayList<>(operators(rows));
        steps.addAll(formats(schema, rows));
        int shapes = Shape.values().length;
        sweep(
                pig,
                "a = LOAD 'in' AS " + schema + "; keys = LOAD 'keys' AS (m:int, j:int);",
                steps.stream()
                        .filter(step -> (steps.indexOf(step) + seed) % shapes == shape.ordinal())
                        .toList());
    }

    private static List<Step> operators(int rows) {
        int keys = rows / 2 + 1;
        return List.of(
                new Step("filter", "r = FILTER a BY n % 10 > 0 OR k >= 0;", rows),
                new Step("union", "SPLIT a INTO b IF k == 0, c OTHERWISE; r = UNION b, c;", rows),
                new Step("order", "r = ORDER a BY k DESC, n;", rows),
                new Step("top", "r = LIMIT (ORDER a BY n DESC) " + (rows - 1) + ";", rows - 1),
                new Step("rank", "r = RANK a BY k;", rows),
                new Step("distinct", "r = DISTINCT a;", rows),
                new Step("group", "r = GROUP a BY k;", keys),
                new Step("whole key", "r = FOREACH (GROUP a BY TOTUPLE(*)) GENERATE group, COUNT(a);", rows),
                new Step("cogroup", "r = FOREACH (COGROUP a BY k, keys BY j) GENERATE FLATTEN(a), SIZE(keys);", rows),
                new Step("join", "r = JOIN keys BY m FULL, a BY n;", rows),
                new Step("replicated", "r = JOIN keys BY m, a BY n USING 'replicated';", rows),
                new Step("skewed", "r = JOIN a BY k, keys BY m USING 'skewed' PARALLEL 3;", rows),
                new Step("cross", "r = CROSS (LIMIT keys 1), a;", rows),
                new Step(
                        "nested",
                        "r = FOREACH (GROUP a ALL) { d = DISTINCT a; o = ORDER d BY n; l = LIMIT o " + (rows - 1)
                                + "; GENERATE FLATTEN(l); };",
                        rows - 1),
                new Step("TOP", "r = FOREACH (GROUP a ALL) GENERATE FLATTEN(TOP(" + (rows - 1) + ", 0, a));", rows - 1),
                new Step("stream", "r = STREAM a THROUGH `cat`;", rows));
    }

    private static List<Step> formats(String schema, int rows) {
        List<Step> steps = new ArrayList<>();
        for (String format : List.of(
                "PigStorage", "Csv", "BinStorage", "JsonStorage", "AvroStorage", "ParquetStorer", "OrcStorage")) {
            String loader = format.replaceFirst("(Json|Parquet)Stor.*", "$1Loader");
            String as = format.matches("PigStorage|Csv|BinStorage") ? " AS " + schema : "";
            steps.add(new Step(
                    format,
                    "rmf out\nSTORE a INTO 'out' USING " + format + "(); exec\nr = LOAD 'out' USING " + loader + "()"
                            + as + ";",
                    rows));
        }
        return steps;
    }

    /** The input is small, and each step makes more than the heap from it. */
    @ParameterizedTest
    @MethodSource("seeds")
    void expressionsHoldLittle(long seed) throws IOException {
        int length = new SplittableRandom(seed).nextInt(50_000, 200_000);
        int rows = SMALL_ROWS + 3 * INPUT_BYTES / 2 / length;
        int side = (int) Math.sqrt(INPUT_BYTES / 8);
        SmallHeap pig = new SmallHeap(folder, HEAP_MEGABYTES);
        pig.write(
                "in",
                rows,
                n -> n + "\t" + (n < SMALL_ROWS ? 1 : length) + "\t" + "a".repeat(n < SMALL_ROWS ? 1 : length / 100));
        pig.write("one", 1, n -> "word ".repeat(length / 5));
        Files.writeString(folder.resolve("Grow.java"), """
    public class Grow extends org.apache.pig.EvalFunc<String> {
        public String exec(org.apache.pig.data.Tuple input) throws java.io.IOException {
            return "x".repeat((Integer) input.get(0));
        }
    }
    """);
        Files.writeString(folder.resolve("Count.java"), """
    import org.apache.pig.data.*;
    public class Count extends org.apache.pig.EvalFunc<Long> {
        public Long exec(Tuple input) throws java.io.IOException {
            long count = 0;
            for (Tuple row : (DataBag) input.get(0)) count++;
            return count;
        }
    }
    """);
        // The argument is the stage that makes a text of the size in the bag's first row.
        Files.writeString(folder.resolve("Sketch.java"), """
    import java.io.IOException;
    import org.apache.pig.data.*;
    public class Sketch extends org.apache.pig.EvalFunc<String> implements org.apache.pig.Algebraic {
        private final String growing;
        public Sketch(String growing) { this.growing = growing; }
        public String exec(Tuple input) throws IOException { return (String) first(input, true); }
        public String getInitial() { return growing.equals("initial") ? "Sketch$Grown" : "Sketch$Same"; }
        public String getIntermed() { return growing.equals("final") ? "Sketch$Same" : "Sketch$Grown"; }
        public String getFinal() { return "Sketch"; }
        static Object first(Tuple input, boolean grown) throws IOException {
            Object value = ((DataBag) input.get(0)).iterator().next().get(0);
            return grown && value instanceof Integer ? "x".repeat((Integer) value) : value;
        }
        public static class Same extends org.apache.pig.EvalFunc<Tuple> {
            public Same(String growing) {}
            public Tuple exec(Tuple input) throws IOException {
                return TupleFactory.getInstance().newTuple(first(input, this instanceof Grown));
            }
        }
        public static class Grown extends Same {
            public Grown(String growing) { super(growing); }
        }
    }
    """);
        new Workspace(folder).compileInto("grow.jar");
        Files.writeString(folder.resolve("grow.py"), """
    from pig_util import outputSchema
    @outputSchema('text:chararray')
    def grow(length): return 'x' * length
    @outputSchema('rows:{(text:chararray)}')
    def same(rows): return rows
    """);
        String last = "(FILTER a BY n >= " + SMALL_ROWS + ")";
        int large = rows - SMALL_ROWS;
        String bag =
                "b = FOREACH a GENERATE Grow(size) AS text; r = FOREACH (GROUP b ALL) GENERATE FLATTEN(%s.same(b));";
        sweep(
                pig,
                "REGISTER grow.jar; REGISTER 'grow.py' USING streaming_python AS python;"
                        + "a = LOAD 'in' AS (n:int, size:int, text:chararray); one = LOAD 'one' AS (text:chararray);",
                List.of(
                        each("CONCAT", "CONCAT(" + joined(100, ",", i -> "text") + ")", rows),
                        each("REPLACE", "REPLACE(text, 'a', '" + "b".repeat(100) + "')", rows),
                        each("TOBAG", "TOBAG(" + joined(100, ",", i -> "text") + ")", rows),
                        each("copies", joined(100, ",", i -> "text AS f" + i), rows),
                        each("results", joined(100, ",", i -> "CONCAT(text, '" + i + "')"), rows),
                        each("scalar", "(size > 1 ? one.text : text)", rows),
                        each("tuple", "SIZE(BagToTuple(TOKENIZE((n % 1000 == 999 ? one.text : 'a b'))))", rows),
                        each("java", "Grow(size)", rows),
                        each("python", "python.grow(size)", rows),
                        new Step("python bag", bag.formatted("python"), rows),
                        new Step("condition", "r = FILTER a BY n < 0 OR SIZE(Grow(size)) > 1;", large),
                        sketch("initial", rows),
                        sketch("intermediate", rows),
                        sketch("final", rows),
                        new Step(
                                "greatest",
                                "b = FOREACH a GENERATE n, Grow(size) AS text; r = FOREACH (GROUP b BY n) GENERATE MAX(b.text);",
                                rows),
                        new Step(
                                "window",
                                "b = FOREACH a GENERATE n, (n == 0 ? one.text : 'a') AS text; r = FOREACH b GENERATE MAX(text) OVER (ORDER BY n);",
                                rows),
                        new Step(
                                "java bag",
                                "b = FOREACH a GENERATE n, Grow(size); r = FOREACH (GROUP b ALL) { c = ORDER b BY n; GENERATE Count(c); };",
                                1),
                        new Step(
                                "lead",
                                "b = FOREACH a GENERATE n, Grow(size) AS text; r = FOREACH b GENERATE LEAD(text, "
                                        + SMALL_ROWS + ") OVER (ORDER BY n);",
                                rows),
                        new Step("aggregate", "r = FOREACH (GROUP a BY Grow(size)) GENERATE COUNT(a);", 2),
                        new Step(
                                "cube",
                                "b = FOREACH (LIMIT a 500) GENERATE n; r = FOREACH b GENERATE SIZE(CubeDimensions("
                                        + joined(12, ",", i -> "n + " + i) + "));",
                                500),
                        new Step("join", "r = JOIN " + last + " BY 1, one BY 1;", large),
                        new Step(
                                "flatten",
                                "r = FOREACH one GENERATE text, FLATTEN(TOKENIZE(SUBSTRING(text, 0, " + 5 * large
                                        + ")));",
                                large),
                        new Step(
                                "nested foreach",
                                "r = FOREACH (GROUP a BY n % 7) { b = FOREACH a GENERATE Grow(size); GENERATE FLATTEN(b); };",
                                rows),
                        new Step(
                                "nested cross",
                                "b = FOREACH (FILTER a BY n < " + side + ") GENERATE n; c = FOREACH b GENERATE n AS m;"
                                        + "r = FOREACH (COGROUP b BY 1, c BY 1) { d = CROSS b, c; e = FILTER d BY n == m; GENERATE FLATTEN(e); };",
                                Math.min(rows, side))));
    }

    static Stream<Long> seeds() {
        return Seeds.orFirst(1).boxed();
    }

    private static Step sketch(String stage, int rows) {
        return new Step(
                "algebraic " + stage,
                "DEFINE S Sketch('" + stage + "'); r = FOREACH (GROUP a BY n) GENERATE S(a.size);",
                rows);
    }

    private static Step each(String name, String fields, int rows) {
        return new Step(name, "r = FOREACH a GENERATE " + fields + ";", rows);
    }

    /** Runs the steps in one JVM, and after a failure the rest of them in another. */
    private static void sweep(SmallHeap pig, String loads, List<Step> all) throws IOException {
        List<Step> left = all.stream()
                .filter(step -> step.name.matches(System.getProperty("steps", ".*")))
                .toList();
        List<String> failures = new ArrayList<>();
        while (!left.isEmpty()) {
            StringBuilder script =
                    new StringBuilder("SET pig.memory.bytes " + BUDGET_BYTES + "; SET pig.local.threads 1;" + loads);
            // The command reads every field, so the optimiser can leave none out.
            left.forEach(step -> script.append("\n" + step.statements)
                    .append("\nlines = STREAM r THROUGH `wc -l | tr -d ' '` AS (count:long);")
                    .append("total = FOREACH (GROUP lines ALL) GENERATE SUM(lines.count); DUMP total;"));
            Run run = pig.attempt(script.toString());
            List<String> counts = run.out().lines().toList();
            for (int i = 0; i < counts.size(); i++) {
                assertThat(counts.get(i)).as(left.get(i).name).isEqualTo("(" + left.get(i).rows + ")");
            }
            if (counts.size() < left.size()) {
                failures.add(left.get(counts.size()).name + ": " + run.err().replaceFirst("(?s).*?(?=error)", ""));
            }
            left = left.subList(Math.min(left.size(), counts.size() + 1), left.size());
        }
        assertThat(failures).isEmpty();
    }
}
