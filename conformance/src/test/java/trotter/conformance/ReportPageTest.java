package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in headless Chromium, which must be on the PATH. The profile {@code browser} runs it. */
@Tag("browser")
class ReportPageTest {
    private static final String HOSTILE =
            "</title></style></svg><img src=x onerror=alert(1)><script>alert(1)</script>\"&lt;{}";

    /** A report allows no script, so a page around it looks inside, at the width of a phone. */
    private static final String PROBE = """
    <!doctype html><meta charset="utf-8"><pre id="found"></pre><iframe src="r.html" width="380"></iframe>
    <script>onload = () => {
      const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
      const boxes = all('.step .box').map(box => box.getBoundingClientRect());
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      found.textContent = [
        'injected=' + all('script, img, [onerror]').length,
        'styled=' + (frames[0].getComputedStyle(page.body).marginTop === '0px'),
        'overflows=' + (page.documentElement.scrollWidth > page.documentElement.clientWidth),
        'broken=' + all('a').filter(link => !page.getElementById(link.getAttribute('href').slice(1))).length,
        'overlaps=' + boxes.filter(a => boxes.some(b => meet(a, b))).length,
        'steps=' + boxes.length,
        ...all('article').map(message => message.textContent)].join(' ');
    };</script>
    """;

    private static final String SOUND = "injected=0 styled=true overflows=false broken=0 overlaps=0 ";

    @TempDir
    Path folder;

    @Test
    void hostileTextStaysText() throws Exception {
        Files.writeString(folder.resolve("<img src=x>"), "1\t2\n2\t" + "<img src=y>\n");
        String shown = probe("a = LOAD '<img src=x>' AS (n:int, m:int); -- " + HOSTILE
                + "\nDUMP a;\nASSERT a BY n > 1, '" + HOSTILE + "';");
        assertThat(shown).contains(SOUND + "steps=4", "assertion failed: " + HOSTILE, "'<img src=y>'");
    }

    @Test
    void fiveHundredStatementsAreLaidOut() throws Exception {
        Files.writeString(folder.resolve("in"), "1\n2\n");
        StringBuilder script = new StringBuilder("r0 = LOAD 'in' AS (n:int);\n");
        for (int i = 1; i <= 250; i++) {
            script.append("f%d = FILTER r%d BY n < 0;\nr%d = UNION f%d, r%d;\n"
                    .formatted(i, i % 5 == 0 ? 0 : i - 1, i, i, i - 1));
        }
        assertThat(probe(script + "DUMP r250;")).contains(SOUND + "steps=502");
    }

    private String probe(String script) throws Exception {
        // Otherwise the report would leave out most of the hostile text, as it follows an equals sign.
        Run.in(folder, "-Dpig.report.values=true", "-report", "r.html", "-e", script);
        Path probe = Files.writeString(folder.resolve("probe.html"), PROBE);
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--allow-file-access-from-files",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                probe.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        Path dom = folder.resolve("dom");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(browser.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            browser.destroyForcibly();
        }
        return Files.readString(dom).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    }
}
