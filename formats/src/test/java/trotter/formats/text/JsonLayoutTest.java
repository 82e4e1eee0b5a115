package trotter.formats.text;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;

class JsonLayoutTest {
    private static final String NAMED = "{\"id\":2}\n";

    @TempDir
    Path root;

    @Test
    void aNameInTheLastSplitDecidesForTheFirst() {
        Folder folder = new Folder(root).write("in", unnamed(2) + NAMED).splitting(1 << 18);
        assertThat(folder.dump("in", using("JsonLoader", "id:int"), ""))
                .containsOnly("()", "(2)")
                .endsWith("(2)");
    }

    @Test
    void aNameBeyondTheSampleStopsAnInputThatIsReadByPosition() {
        Folder folder = new Folder(root).write("in", unnamed(64) + NAMED);
        assertThat(failure(() -> folder.dump("in", using("JsonLoader", "id:int"), "")))
                .contains("the input is read by position", "in:1025");
    }

    private static String unnamed(int megabytes) {
        return ("{\"other\":1}" + " ".repeat(1 << 16) + "\n").repeat(16 * megabytes);
    }
}
