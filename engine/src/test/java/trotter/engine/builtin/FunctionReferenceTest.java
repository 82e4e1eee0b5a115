package trotter.engine.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** To renew the page, run {@code mvn -Dquick test -pl engine -am -Drenew.docs}. */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../docs/functions.md");

    @Test
    void thePageIsCurrent() throws IOException {
        if (System.getProperty("renew.docs") != null) {
            Files.writeString(PAGE, FunctionReference.markdown());
        }
        assertThat(Files.readString(PAGE))
                .as("docs/functions.md, which -Drenew.docs renews")
                .isEqualTo(FunctionReference.markdown());
    }

    @Test
    void everyFunctionHasAnEntryWithAnExample() {
        String page = FunctionReference.markdown();
        assertThat(FunctionReference.descriptions()).allSatisfy(entry -> {
            assertThat(entry.doc()).as(entry.name()).endsWith(".");
            assertThat(entry.examples()).as(entry.name()).isNotEmpty();
            assertThat(page).contains("### " + entry.name() + "\n");
        });
    }
}
