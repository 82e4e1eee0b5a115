package trotter.lsp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import trotter.session.register.JarFolders;

/** Gives each test an editor, on a project folder whose name needs escaping. The time limit only ends a test that hangs. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class EditorTestBase {
    static final String PEOPLE = "people = LOAD 'people.tsv' AS (name:chararray, age:int);\n";

    Path folder;
    FakeEditor editor;

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("my 100% café"));
        editor = new FakeEditor(folder, new JarFolders(List.of()), "GIVEN=age");
    }

    @AfterEach
    void stop() throws IOException {
        editor.close();
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
