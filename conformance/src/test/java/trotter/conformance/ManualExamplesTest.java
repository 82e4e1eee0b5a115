package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import trotter.conformance.Page.Block;

/** Runs the manual's examples, each in a copy of examples/data. CONTRIBUTING.md explains the tags of the blocks. */
class ManualExamplesTest {
    private static final Pattern PIG_LATIN = Pattern.compile(
            "\\w *= *\\(?(LOAD|FILTER|FOREACH|(CO)?GROUP|CUBE|JOIN|CROSS|UNION|DISTINCT|ORDER|RANK|LIMIT|SAMPLE|STREAM|MAPREDUCE|NATIVE) "
                    + "|\\b(STORE|SPLIT|ASSERT|DUMP|SHOW|DESCRIBE|EXPLAIN|ILLUSTRATE|DEFINE|REGISTER|IMPORT|SET) [^\n]*;");

    private static final Pattern ON_A_COMMAND_LINE = Pattern.compile(" -e \"([^\"]*)\"");

    /** FunctionExamplesTest and SwitchingPageTest run the first two. The last shows the format of a case. */
    private static final Set<String> TESTED_ELSEWHERE =
            Set.of("docs/functions.md", "docs/switching.md", "conformance/README.md");

    private static final String PROGRAM = """
        import static org.junit.jupiter.api.Assertions.*;
        import java.util.*;
        import org.apache.pig.*;
        import org.apache.pig.backend.executionengine.*;
        import org.apache.pig.builtin.mock.Storage;
        import org.apache.pig.data.*;
        import org.apache.pig.pigunit.*;
        class Example { public static void main(String[] arguments) throws Exception { %s } }
        """;

    /**
     * @param code the block's code, after that of the blocks which it continues
     * @param output what all of that code prints
     * @param messages how its standard error starts, or empty if it must succeed without a warning
     * @param files the named blocks that come before it on its page
     */
    private record Example(Block block, String code, String output, String messages, List<Block> files) {}

    private static boolean isFile(Block block) {
        return block.tag().contains(".");
    }

    private static boolean isExample(Block block) {
        return switch (block.language()) {
            case "pig" -> true;
            case "java" -> block.place().startsWith("docs/") && !isFile(block);
            case "sh" -> block.tag().equals("run");
            default -> false;
        };
    }

    private static boolean isResult(Block block) {
        return block.tag().equals("output") || block.tag().equals("messages");
    }

    private static List<Example> examples(Page page) {
        List<Example> examples = new ArrayList<>();
        List<Block> blocks = page.blocks();
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            if (!isExample(block)) {
                examples.addAll(onCommandLines(block));
                continue;
            }
            Map<String, String> shown = blocks.stream()
                    .skip(index + 1L)
                    .takeWhile(ManualExamplesTest::isResult)
                    .collect(Collectors.toMap(Block::tag, Block::code));
            String code = block.code();
            String output = shown.getOrDefault("output", "");
            if (block.tag().equals("continued")) {
                Example before = examples.get(examples.size() - 1);
                code = before.code() + code;
                output = before.output() + output;
            }
            List<Block> files = blocks.stream()
                    .limit(index)
                    .filter(ManualExamplesTest::isFile)
                    .toList();
            examples.add(new Example(block, code, output, shown.getOrDefault("messages", ""), files));
        }
        return examples;
    }

    /** The scripts in commands that the tests cannot run, without the quoting of an outer {@code bash -c}. */
    private static List<Example> onCommandLines(Block block) {
        return ON_A_COMMAND_LINE
                .matcher(block.code())
                .results()
                .map(match -> match.group(1).replace("'\\''", "'"))
                .map(code -> new Example(new Block(block.place(), "pig", "unrun", code), code, "", "", List.of()))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> examplesPrintWhatTheManualShows() throws IOException {
        return Page.all().stream()
                .flatMap(page -> examples(page).stream())
                .map(example -> DynamicTest.dynamicTest(example.block().place(), () -> {
                    try (Workspace workspace = Workspace.create()) {
                        prepare(example, workspace.folder());
                        if (example.block().tag().equals("unrun")) {
                            check(example, workspace.folder());
                        } else {
                            compare(example, run(example, workspace));
                        }
                    }
                }));
    }

    @Test
    void noExampleEscapes() throws IOException {
        List<String> escaped = new ArrayList<>();
        for (Page page : Page.all()) {
            List<Block> blocks = TESTED_ELSEWHERE.contains(page.name()) ? List.of() : page.blocks();
            for (int index = 0; index < blocks.size(); index++) {
                if (!isCovered(blocks, index)) {
                    escaped.add(blocks.get(index).place());
                }
            }
        }
        assertThat(escaped)
                .as("Pig Latin, results or files that no example runs; see CONTRIBUTING.md")
                .isEmpty();
    }

    private static boolean isCovered(List<Block> blocks, int index) {
        Block block = blocks.get(index);
        if (isExample(block)) {
            return true;
        }
        if (isResult(block)) {
            return index > 0
                    && !blocks.get(index - 1).tag().equals("unrun")
                    && (isExample(blocks.get(index - 1)) || isResult(blocks.get(index - 1)));
        }
        if (isFile(block)) {
            return blocks.stream()
                    .skip(index)
                    .anyMatch(later -> isExample(later) && later.code().contains(block.tag()));
        }
        String unchecked = ON_A_COMMAND_LINE.matcher(block.code()).replaceAll("");
        return !block.language().equals("python")
                && !PIG_LATIN.matcher(unchecked).find();
    }

    private static void prepare(Example example, Path folder) throws IOException {
        // The README's examples run from the root, and the manual's among the data.
        Path data = Files.createDirectories(
                folder.resolve(example.block().place().startsWith("docs/") ? "" : "examples/data"));
        for (Path file : Workspace.files(Page.ROOT.resolve("examples/data"))) {
            Files.copy(file, data.resolve(file.getFileName()));
        }
        for (Block file : example.files()) {
            Files.writeString(folder.resolve(file.tag()), file.code());
        }
    }

    /** A folder is checked without reaching for a cluster or a jar that is not here. */
    private static void check(Example example, Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("unrun")).resolve("script.pig"), example.code());
        Run run = Run.in(folder, "-check", "unrun");
        assertThat(run.out()).as(run.err()).containsPattern("^(ready|partial|differs) ");
        assertThat(run.exitCode()).isZero();
    }

    private static void compare(Example example, Run run) {
        String place = example.block().place();
        if (example.messages().isEmpty()) {
            assertThat(run.err()).as(place).doesNotContain("warning:", "error:");
        } else {
            assertThat(run.err()).as(place).startsWith(example.messages());
        }
        assertThat(run.exitCode() != 0)
                .as("%s fails: %s", place, run.err())
                .isEqualTo(example.messages().startsWith("error:"));
        assertThat(run.out()).as(place).isEqualTo(example.output());
    }

    private static Run run(Example example, Workspace workspace) throws IOException {
        Path folder = workspace.folder();
        return switch (example.block().language()) {
            case "pig" -> {
                String name = isFile(example.block()) ? example.block().tag() : "script.pig";
                Files.writeString(folder.resolve(name), example.code());
                yield Run.in(folder, name);
            }
            case "java" -> {
                Files.writeString(folder.resolve("Example.java"), PROGRAM.formatted(example.code()));
                workspace.compileInto("example.jar");
                yield Run.inShell(folder, "CLASSPATH+=:example.jar \"$JAVA\" Example");
            }
            default -> Run.inShell(folder, example.code());
        };
    }
}
