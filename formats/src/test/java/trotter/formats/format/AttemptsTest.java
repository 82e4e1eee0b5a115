package trotter.formats.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.engine.spill.Spiller;
import trotter.engine.task.Resources;
import trotter.engine.task.TaskContext;
import trotter.engine.task.Warnings;
import trotter.formats.file.LocalFileSystem;
import trotter.formats.file.Place;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Schema;

class AttemptsTest {
    @TempDir
    Path folder;

    @Test
    void onlyTheNamedAttemptsAreKept() throws IOException {
        Destination output = destination(folder);
        AttemptFolders.of(output, task(0, 1)).write("part-0", "killed".getBytes(StandardCharsets.UTF_8));
        AttemptFolders.of(output, task(0, 2)).write("part-0", "whole".getBytes(StandardCharsets.UTF_8));
        AttemptFolders.of(output, task(1, 1)).write("part-1", new byte[0]);

        AttemptFolders.keep(output, Set.of(TaskContext.attemptName(0, 2)));

        assertThat(folder.toFile().list()).containsExactly("part-0");
        assertThat(folder.resolve("part-0")).hasContent("whole");
    }

    @Test
    void aTaskThatCannotSeeTheClientsFolderWritesNothing() {
        assertThatThrownBy(() -> AttemptFolders.of(destination(folder.resolve("elsewhere")), task(0, 1)))
                .hasMessageContaining("a task cannot reach the folder");
        assertThat(folder).isEmptyDirectory();
    }

    private static Destination destination(Path staging) {
        return new Destination(
                new Place(new LocalFileSystem(), "/out", "/"),
                staging.toString(),
                Schema.UNKNOWN,
                new Span(new Source("script.pig", ""), 0, 0));
    }

    private static TaskContext task(int number, int attempt) {
        return new TaskContext(
                Settings.DEFAULTS,
                new Warnings(Settings.DEFAULTS),
                0,
                number,
                attempt,
                new Resources(),
                new Spiller(Settings.DEFAULTS, 1));
    }
}
