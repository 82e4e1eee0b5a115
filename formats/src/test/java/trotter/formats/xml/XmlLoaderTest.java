package trotter.formats.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;

class XmlLoaderTest {
    private static final List<String> NOT_RECORDS = List.of(
            "<!-- <i>old</i> -->", "<![CDATA[</i><i>]]>", "<?pi <i/> ?>", "<it a='>'/>", "é😀 &amp; ", "<b></b >");

    @TempDir
    Path root;

    @Test
    void recordsAreWholeWhereverBuffersEnd() {
        Random random = new Random(1);
        StringBuilder file = new StringBuilder();
        List<String> records = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            String body = (filler(random) + filler(random)).repeat(i % 500 == 0 ? 9000 : random.nextInt(4));
            String record = i % 7 == 0 ? "<i n=\"" + i + "\"/>" : "<i n='" + i + "'>" + body + "<i/></i>";
            records.add("(" + record + ")");
            file.append(i % 3 == 0 ? "<?xml version='1.0'?>\n<!DOCTYPE r>" : "\r\n")
                    .append("<r>" + filler(random) + record + filler(random) + "</r>");
        }
        assertThat(new Folder(root).write("in", file.toString()).splitting(100).dump("in", using("XMLLoader", "i"), ""))
                .isEqualTo(records);
    }

    private static String filler(Random random) {
        return NOT_RECORDS.get(random.nextInt(NOT_RECORDS.size()));
    }

    @Test
    void theLimitHoldsForRecordsAndMarkupButNotForTheTextBetweenThem() {
        Folder folder = new Folder(root).set("pig.record.max.bytes", "100");
        String whole = "<i>" + "x".repeat(93) + "</i>";
        folder.write("in", "<r>" + "y".repeat(500_000) + whole + "</r>");
        assertThat(folder.dump("in", using("XMLLoader", "i"), "")).containsExactly("(" + whole + ")");
        for (String second : List.of(
                whole.replace("<i>", "<i>x"),
                "<i>" + "x".repeat(500_000),
                "<i>" + "<b/>".repeat(500),
                "<!--" + "x".repeat(500_000))) {
            folder.write("in", whole + "\n" + second);
            assertThat(failure(() -> folder.dump("in", using("XMLLoader", "i"), "")))
                    .contains("in:2 is longer than 100 bytes", "pig.record.max.bytes");
        }
    }

    @Test
    void everyFileThatIsCutShortStops() {
        String file = "<r>\n<!-- c --><i a=\"1\"><![CDATA[x]]></i>\n<?p ?><i/>\n</r>";
        Folder folder = new Folder(root);
        for (int length = 1; length < file.length(); length++) {
            folder.write("in", file.substring(0, length));
            assertThat(failure(() -> folder.dump("in", using("XMLLoader", "i"), "")))
                    .as("%d bytes", length)
                    .contains("cut short");
        }
    }
}
