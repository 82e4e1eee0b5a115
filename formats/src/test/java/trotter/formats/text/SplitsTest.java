package trotter.formats.text;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.cast.Samples;
import trotter.formats.Folder;
import trotter.language.plan.RequiredColumns;

/** Wherever a file is cut, the rows are those that a plain reading of the whole gives. */
class SplitsTest {
    @TempDir
    Path root;

    private static String random(Random random, int length, String... pieces) {
        return random.ints(length, 0, pieces.length)
                .mapToObj(piece -> pieces[piece])
                .collect(Collectors.joining());
    }

    private static List<String> expected(String text, String terminator) {
        List<String> lines = new ArrayList<>(List.of(text.split(terminator, -1)));
        if (lines.get(lines.size() - 1).isEmpty()) {
            lines.remove(lines.size() - 1);
        }
        return lines.stream().map(line -> "(" + line.replace('\t', ',') + ")").toList();
    }

    @Test
    void linesOfEveryEndingAtEverySplitSize() {
        Random random = new Random(1);
        Folder folder = new Folder(root).set("pig.batch.rows", "3");
        for (int round = 0; round < 120; round++) {
            String text = random(random, round % 30, "a", "é", "\t", "\n", "\r", "\r\n", "\b", "\u000B");
            folder.write("in", (round % 4 < 2 ? "\uFEFF" : "") + text);
            for (int size : new int[] {1, 2, 3, 5, 16, 1000}) {
                assertThat(folder.splitting(size).dump("in", using("PigStorage"), ""))
                        .as(size + " " + Samples.quote(text))
                        .isEqualTo(expected(text, "\r\n|\r|\n"));
            }
        }
    }

    @Test
    void recordsLongerThanAChunk() {
        Random random = new Random(2);
        String text =
                random(random, 60, "a\tb\r\n".repeat(9001), "x".repeat(300_000), "\t", "\r", "y".repeat(8191), "\n");
        Folder folder = new Folder(root).write("in", text);
        for (int size : new int[] {10_000, 262_143, 700_001, 1 << 24}) {
            assertThat(folder.splitting(size)
                            .dump("in", using("PigStorage"), "")
                            .equals(expected(text, "\r\n|\r|\n")))
                    .isTrue();
        }
    }

    @Test
    void customTerminators() {
        Random random = new Random(3);
        for (String terminator : List.of("|", "||", "<|>", "\n\n")) {
            Folder folder = new Folder(root).set("textinputformat.record.delimiter", terminator);
            for (int round = 0; round < 30; round++) {
                String text = random(random, round, "a", "\t", "\n", "|", "<", terminator);
                for (int size : new int[] {1, 4, 1000}) {
                    assertThat(folder.write("in", text).splitting(size).dump("in", using("PigStorage"), ""))
                            .isEqualTo(expected(text, Pattern.quote(terminator)));
                }
            }
        }
    }

    @Test
    void quotedLineBreaksAtEverySplitSize() {
        Random random = new Random(4);
        Folder folder = new Folder(root);
        for (int round = 0; round < 30; round++) {
            StringBuilder text = new StringBuilder(round % 2 == 0 ? "\uFEFF" : "");
            List<String> rows = new ArrayList<>();
            for (int row = 0; row < 5; row++) {
                String value = random(random, random.nextInt(40), "a", ",", "\"", "\n", "\r\n", "-");
                text.append('"')
                        .append(value.replace("\"", "\"\""))
                        .append("\",")
                        .append(row)
                        .append(random(random, 1, "\n", "\r\n", "\r"));
                rows.add("(" + value.replace("\r\n", "\n") + "," + row + ")");
            }
            folder.write("in", text.toString());
            for (int size : new int[] {1, 7, 16, 100, 1000}) {
                assertThat(folder.splitting(size).dump("in", using("CSVExcelStorage", ",", "YES_MULTILINE"), ""))
                        .isEqualTo(rows);
            }
        }
    }

    @Test
    void convertsOnlyWhatIsNeeded() {
        Folder folder = new Folder(root)
                .write("in", "1\t2\t3\nx\t4\n")
                .needing(RequiredColumns.ofField(1, RequiredColumns.WHOLE));
        assertThat(folder.dump("in", using("PigStorage"), "a:int, b:int, c:int"))
                .containsExactly("(,2,)", "(,4,)");
        assertThat(folder.warnings()).isEmpty();
        assertThat(folder.dump("in", using("PigStorage"), "")).containsExactly("(,2)", "(,4)");
    }

    @Test
    void aRecordPastTheLimitIsRefused() {
        for (int length : new int[] {101, 1_000_000}) {
            Folder folder = new Folder(root)
                    .set("pig.record.max.bytes", "100")
                    .write("in", "x".repeat(100) + "\n" + "x".repeat(length) + "\n");
            assertThat(Folder.failure(() -> folder.dump("in", using("TextLoader"), "")))
                    .contains("in:2", "pig.record.max.bytes");
        }
    }
}
