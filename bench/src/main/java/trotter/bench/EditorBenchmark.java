package trotter.bench;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times the answers of {@code pig -lsp} on long scripts. It needs only the JDK, so it runs from its source. See docs/editors.md. */
public final class EditorBenchmark {
    private static final int LINES = 1000;
    private static final int ROUNDS = 10;
    private static final List<String> SHAPES = List.of("tpch", "chain", "macros", "wide", "nested");
    private static final Path SCRIPTS = Path.of("bench/tpch").toAbsolutePath();
    private static final String DOCUMENT =
            "\"uri\":\"" + SCRIPTS.resolve("long.pig").toUri() + "\"";

    private static final String FIXES =
            ",\"context\":{\"diagnostics\":[]},\"range\":{\"start\":{\"line\":0,\"character\":0},\"end\":{\"line\":0,\"character\":0}}";

    /** @param expected some text that a right answer holds */
    private record Question(String title, String method, String place, String expected) {}

    private final Process server;
    private final InputStream answers;
    private final String script;
    private int version;
    private boolean isPublished;

    private EditorBenchmark(Process server, String script) {
        this.server = server;
        this.script = script;
        answers = new BufferedInputStream(server.getInputStream());
    }

    /** The arguments are the {@code pig} command, and the shapes of script to time if not all. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> chosen = List.of(arguments).subList(1, arguments.length);
        System.out.printf("Median/slowest in ms%n%-7s %6s %6s", "Script", "Start", "Open");
        questions(0).forEach(question -> System.out.printf(" %10s", question.title()));
        for (String shape : chosen.isEmpty() ? SHAPES : chosen) {
            StringBuilder script = new StringBuilder(start(shape));
            for (int part = 0; script.toString().lines().count() < LINES; part++) {
                script.append(part(shape, part).replace("$OUT", "$OUT/" + part));
            }
            System.out.printf("%n%-7s", shape);
            Process server = new ProcessBuilder(
                            arguments[0], "-lsp", "-p", "SCRIPTS=" + SCRIPTS, "-p", "LOADER=PigStorage('|')")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            new EditorBenchmark(server, script.toString()).run();
            server.getOutputStream().close();
            server.waitFor();
        }
        System.out.println();
    }

    private static String start(String shape) {
        return "lineitem = LOAD 'in' AS (l_orderkey:long, name:chararray, price:double"
                + lines(shape.equals("wide") ? 197 : 0, ",\n    field%d:int") + ");\nrows0 = DISTINCT lineitem;\n";
    }

    /** The parts of a script follow each other until it is long enough. */
    private static String part(String shape, int part) throws IOException {
        String steps = """
                kept# = FILTER $rows BY price > # AND name MATCHES 'a.*';
                more# = FOREACH kept# GENERATE l_orderkey, UPPER(name) AS name, price * 2 AS price;
                groups# = GROUP more# BY (l_orderkey, name);
                sums# = FOREACH groups# GENERATE FLATTEN(group) AS (l_orderkey, name), SUM(more#.price) AS price;
                $result = ORDER sums# BY price DESC;
                """;
        String text = switch (shape) {
            case "tpch" -> Files.readString(SCRIPTS.resolve("q%02d.pig".formatted(part % 22 + 1)));
            case "chain" -> steps.replace("$rows", "rows#").replace("$result", "rows@");
            case "macros" ->
                "DEFINE step#(rows) RETURNS result {\n" + steps
                        + "};\nrows@ = step#(rows#);\nother# = step#(lineitem);\n";
            case "wide" -> """
                    kept# = FILTER rows# BY field7 > #;
                    rows@ = FOREACH kept# GENERATE *;
                    both# = JOIN rows@ BY l_orderkey, lineitem BY l_orderkey;
                    few# = FOREACH both# GENERATE rows@::name, lineitem::field190;
                    """;
            case "nested" ->
                "rows@ = FOREACH (GROUP rows# BY (l_orderkey, name)) {\n    bag0 = DISTINCT rows#;\n"
                        + lines(
                                48,
                                "    bag%2$d = FILTER bag%1$d BY price > %1$d;\n    sum%2$d = SUM(bag%2$d.price);\n")
                        + "    GENERATE FLATTEN(group) AS (l_orderkey, name), " + lines(48, "sum%2$d + ")
                        + "0 AS price;\n};\n";
            default -> throw new IllegalArgumentException("the shapes are " + SHAPES);
        };
        return shape.equals("tpch")
                ? text
                : (text + "STORE rows@ INTO '$OUT';\n").replace("#", "" + part).replace("@", "" + (part + 1));
    }

    /** Each line is formatted with its number, and the next number. */
    private static String lines(int count, String format) {
        return IntStream.range(0, count)
                .mapToObj(line -> format.formatted(line, line + 1))
                .collect(Collectors.joining());
    }

    private static List<Question> questions(long line) {
        String place = ",\"position\":{\"line\":" + line + ",\"character\":%d}";
        return List.of(
                new Question("Problems", "", "", "no field 'l_"),
                new Question("Fixes", "codeAction", FIXES, "result"),
                new Question("Hover", "hover", place.formatted(15), "l_orderkey"),
                new Question("Completion", "completion", place.formatted(28), "l_orderkey"),
                new Question("Definition", "definition", place.formatted(15), "long.pig"),
                new Question("Outline", "documentSymbol", "", "lineitem"));
    }

    private void run() throws IOException {
        long start = System.nanoTime();
        send("\"id\":0,", "initialize", "\"capabilities\":{}");
        read("\"id\":0");
        System.out.printf(" %6.0f", since(start));
        start = System.nanoTime();
        send(
                "",
                "textDocument/didOpen",
                "\"textDocument\":{%s,\"languageId\":\"pig\",\"version\":0,%s}".formatted(DOCUMENT, text("")));
        if (read("\"version\":0}").contains("\"severity\":1")) {
            throw new IOException("the script has errors, so not all of it would be analysed");
        }
        System.out.printf(" %6.0f", since(start));

        List<Question> questions = questions(script.lines().count());
        double[][] times = new double[questions.size()][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int question = 0; question < questions.size(); question++) {
                times[question][round] = time(questions.get(question));
            }
        }
        for (double[] each : times) {
            Arrays.sort(each);
            System.out.printf(" %10s", "%.0f/%.0f".formatted(each[ROUNDS / 2], each[ROUNDS - 1]));
        }
    }

    private double time(Question question) throws IOException {
        version++;
        isPublished = false;
        String text = text("last = FILTER lineitem BY l_" + (char) ('a' + version % 26) + " > 0;");
        String published = "\"version\":" + version + "}";
        long start = System.nanoTime();
        send(
                "",
                "textDocument/didChange",
                "\"textDocument\":{%s,\"version\":%d},\"contentChanges\":[{%s}]".formatted(DOCUMENT, version, text));
        if (!question.method().isEmpty()) {
            send(
                    "\"id\":" + version + ",",
                    "textDocument/" + question.method(),
                    "\"textDocument\":{" + DOCUMENT + "}" + question.place());
        }
        String answer = read(question.method().isEmpty() ? published : "\"id\":" + version + ",");
        double time = since(start);
        if (!answer.contains(question.expected())) {
            throw new IOException("wrong answer: " + answer);
        }
        // The next letter is typed once the server is idle, which it is when it has published the problems.
        while (!isPublished) {
            read(published);
        }
        return time;
    }

    private String text(String lastLine) {
        return "\"text\":\""
                + (script + lastLine)
                        .replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n") + "\"";
    }

    private void send(String id, String method, String parameters) throws IOException {
        byte[] body = "{\"jsonrpc\":\"2.0\",%s\"method\":\"%s\",\"params\":{%s}}"
                .formatted(id, method, parameters)
                .getBytes(StandardCharsets.UTF_8);
        server.getOutputStream()
                .write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        server.getOutputStream().write(body);
        server.getOutputStream().flush();
    }

    /** The next message that holds some text. */
    private String read(String mark) throws IOException {
        String message = "";
        while (!message.contains(mark)) {
            StringBuilder header = new StringBuilder();
            while (header.indexOf("\r\n\r\n") < 0) {
                int next = answers.read();
                if (next < 0) {
                    throw new EOFException("the server has ended");
                }
                header.append((char) next);
            }
            int length = Integer.parseInt(header.toString().replaceAll("\\D", ""));
            message = new String(answers.readNBytes(length), StandardCharsets.UTF_8).replace("\\u0027", "'");
            isPublished |= message.contains("publishDiagnostics");
        }
        return message;
    }

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e6;
    }
}
