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

/** Times the answers of {@code pig -lsp} on a long script. It needs only the JDK, so it runs from its source. See docs/editors.md. */
public final class EditorBenchmark {
    private static final int LINES = 1000;
    private static final int EDITS = 20;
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

    private EditorBenchmark(Process server, String script) {
        this.server = server;
        this.script = script;
        answers = new BufferedInputStream(server.getInputStream());
    }

    /** The argument is the {@code pig} command. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        StringBuilder script = new StringBuilder();
        for (int query = 0; script.toString().lines().count() < LINES; query++) {
            script.append(Files.readString(SCRIPTS.resolve("q%02d.pig".formatted(query % 22 + 1)))
                    .replace("$OUT", "$OUT/" + query));
        }
        Process server = new ProcessBuilder(
                        arguments[0], "-lsp", "-p", "SCRIPTS=" + SCRIPTS, "-p", "LOADER=PigStorage('|')")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        new EditorBenchmark(server, script.toString()).run();
        server.getOutputStream().close();
        server.waitFor();
    }

    private void run() throws IOException {
        long start = System.nanoTime();
        send("\"id\":0,", "initialize", "\"capabilities\":{}");
        read("\"id\":0");
        System.out.printf("Started in %.0f ms.%n", since(start));
        start = System.nanoTime();
        send(
                "",
                "textDocument/didOpen",
                "\"textDocument\":{%s,\"languageId\":\"pig\",\"version\":0,%s}".formatted(DOCUMENT, text("")));
        if (read("\"version\":0}").contains("\"severity\":1")) {
            throw new IOException("the script has errors, so not all of it would be analysed");
        }
        long lines = script.lines().count();
        System.out.printf("Opened %d lines in %.0f ms.%n", lines, since(start));

        String place = ",\"position\":{\"line\":" + lines + ",\"character\":%d}";
        for (Question question : List.of(
                new Question("Errors", "", "", "no field 'l_"),
                new Question("Differences", "codeAction", FIXES, "result"),
                new Question("Hover", "hover", place.formatted(15), "l_orderkey"),
                new Question("Completion", "completion", place.formatted(28), "l_orderkey"),
                new Question("Definition", "definition", place.formatted(15), "long.pig"),
                new Question("Outline", "documentSymbol", "", "lineitem"))) {
            double[] times = new double[EDITS];
            for (int edit = 0; edit < EDITS; edit++) {
                times[edit] = time(question);
            }
            Arrays.sort(times);
            System.out.printf(
                    "%-12s median %3.0f ms, slowest %3.0f ms%n", question.title(), times[EDITS / 2], times[EDITS - 1]);
        }
    }

    private double time(Question question) throws IOException {
        version++;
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
        // The next letter is typed once the server is idle, which it is when it can name the fixes.
        send("\"id\":-1,", "textDocument/codeAction", "\"textDocument\":{" + DOCUMENT + "}" + FIXES);
        read("\"id\":-1,");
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
        }
        return message;
    }

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e6;
    }
}
