package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import trotter.conformance.generator.RandomScript;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;

/** A script with a few words changed, over input with a few bytes changed, gives results or a message. */
@Execution(ExecutionMode.CONCURRENT)
class DamagedScriptsTest {
    /** Whatever could reach outside the script's folder once its words are moved about. */
    private static final Pattern UNSAFE = Pattern.compile(
            "(?i)`|%de|'[/~]|'[^'\\s]*\\.\\.|:/|file:|\\\\u002|invoke|\\b(sh|fs|rm|rmf|mv|cp|cd|ls|cat|mkdir|copy\\w+local|kill|sql|exec|run|stream|register|import|explain|set)\\b");

    private static final byte[] SPICE = "\0\1\n\r\t,\"(){}[]#:-.e9".getBytes(StandardCharsets.UTF_8);

    @TestFactory
    Stream<DynamicTest> noFaultOfOurs() throws IOException {
        List<Case> cases = safeCases();
        return Seeds.orFirst(600)
                .mapToObj(seed -> DynamicTest.dynamicTest(
                        "seed " + seed,
                        () -> assertTimeoutPreemptively(
                                Duration.ofMinutes(2), () -> check(cases, seed), "seed " + seed)));
    }

    static List<Case> safeCases() throws IOException {
        return Case.all().stream()
                .filter(test -> test.header("args").isEmpty()
                        && test.header("jar").isEmpty()
                        && test.header("needs").isEmpty())
                .filter(test -> test.sections("script").size() == 1
                        && !UNSAFE.matcher(script(test)).find())
                .toList();
    }

    static void check(List<Case> cases, long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        Case original = seed % 3 == 0
                ? Case.parse("random", seed + "\n" + RandomScript.of(seed))
                : cases.get(random.nextInt(cases.size()));
        boolean damagesInput = random.nextInt(5) == 0;
        String script = damagesInput
                ? script(original)
                : damaged(script(original), script(cases.get(random.nextInt(cases.size()))), random);
        if (UNSAFE.matcher(script).find()) {
            return;
        }
        List<Section> sections =
                new ArrayList<>(List.of(new Section("script", "", script.getBytes(StandardCharsets.UTF_8))));
        for (Section file : original.sections("file")) {
            sections.add(damagesInput ? new Section(file.kind(), file.path(), damaged(file.content(), random)) : file);
        }
        try (Workspace workspace = Workspace.create()) {
            workspace.prepare(new Case(original.id(), List.of(), sections));
            Run run = Run.in(
                    workspace.folder(), "-Dpig.checks=" + (random.nextBoolean() ? "lenient" : "strict"), "script.pig");
            assertThat(Trial.faults(run.err()))
                    .withFailMessage(
                            () -> "seed " + seed + ", from " + original.id() + "\n" + script + "\n" + run.err())
                    .isEmpty();
        }
    }

    /** Most edits put a word in the place of one of its kind, so that the script gets past the parser. */
    private static String damaged(String script, String donor, SplittableRandom random) {
        StringBuilder text = new StringBuilder(script);
        for (int edits = 1 + random.nextInt(5) / 3; edits > 0; edits--) {
            List<Token> tokens = Syntax.tokens(text.toString());
            String source = random.nextInt(3) == 0 ? donor : script;
            if (tokens.isEmpty()) {
                break;
            }
            Token token = tokens.get(random.nextInt(tokens.size()));
            int edit = random.nextInt(10);
            List<Token> others = Syntax.tokens(source).stream()
                    .filter(other -> edit < 3 || (other.kind() == token.kind() && isCapital(other) == isCapital(token)))
                    .toList();
            Token other = others.isEmpty() ? null : others.get(random.nextInt(others.size()));
            String word = edit == 0 || other == null ? "null" : source.substring(other.start(), other.end());
            text.replace(token.start(), edit == 1 ? token.start() : token.end(), edit == 2 ? " " : " " + word + " ");
        }
        return text.toString();
    }

    private static boolean isCapital(Token token) {
        return !token.text().isEmpty() && Character.isUpperCase(token.text().charAt(0));
    }

    private static byte[] damaged(byte[] content, SplittableRandom random) {
        byte[] bytes = content.clone();
        for (int edits = bytes.length == 0 ? 0 : 1 + random.nextInt(2 + bytes.length / 30); edits > 0; edits--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextInt(4) == 0 ? (byte) random.nextInt() : SPICE[random.nextInt(SPICE.length)];
        }
        return bytes;
    }

    private static String script(Case test) {
        return test.sections("script").get(0).text();
    }
}
