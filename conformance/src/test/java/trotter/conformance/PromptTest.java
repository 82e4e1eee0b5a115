package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.language.setting.Settings;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.session.Session;
import trotter.session.state.Host;

/** Statements typed at the prompt, which outlive their mistakes. */
class PromptTest {
    @Test
    void aMacroCallIsOneMistakeOrOneLineOfHistory(@TempDir Path folder) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<ScriptException> mistakes = new ArrayList<>();
        Host host = new Host(folder, Map.of(), Map.of(), InputStream.nullInputStream(), out, out);
        try (Session session = new Session(host, Settings.DEFAULTS, mistakes::add)) {
            session.runInteractively(new Source("grunt", """
                    a = LOAD 'in' AS (n:int);
                    DEFINE best(rows, key) RETURNS first { sorted = ORDER $rows BY $key; $first = LIMIT sorted 1; };
                    b = best(a, m);
                    b = best(a, n);
                    history -n
                    """));
        }
        assertThat(mistakes).singleElement().asString().contains("no field 'm'");
        assertThat(out.toString(StandardCharsets.UTF_8))
                .containsOnlyOnce("b = best(a, n);")
                .doesNotContain("LIMIT");
    }
}
