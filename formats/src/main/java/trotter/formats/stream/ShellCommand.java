package trotter.formats.stream;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.StreamCommand;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.formats.file.LocalFileSystem;
import trotter.formats.file.Place;
import trotter.formats.format.AttemptFolders;
import trotter.formats.format.Destination;
import trotter.formats.format.StreamFormat;
import trotter.formats.process.ProcessEnvironment;
import trotter.language.plan.Command;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/**
 * A command line that bash runs.
 *
 * @param schema that of the rows that go in
 * @param files what SHIP and CACHE name, by the name under which the command opens each
 * @param store takes the further OUTPUT files and the STDERR log
 */
record ShellCommand(
        Command command,
        StreamFormat input,
        StreamFormat output,
        Schema schema,
        Map<String, Place> files,
        @Nullable Destination store,
        ProcessEnvironment processEnvironment,
        Span span)
        implements StreamCommand {
    @Override
    public Run start(TaskContext task, Predicate<Batch> results) {
        return new CommandRun(this, task, results);
    }

    /** Those of SHIP and CACHE, and any in the working folder that the command line names, such as its script. */
    @Override
    public List<Path> localFiles() {
        List<Path> needed = new ArrayList<>();
        files.values().stream()
                .filter(place -> place.fileSystem() instanceof LocalFileSystem)
                .forEach(place -> needed.add(Path.of(place.path())));
        Arrays.stream(command.line().split("[\\s'\"|;&<>()=\\x00]+"))
                .filter(word -> !word.startsWith("/"))
                .map(processEnvironment.folder()::resolve)
                .filter(Files::isRegularFile)
                .forEach(needed::add);
        return needed;
    }

    /** The run's variables, and the settings that {@code pig.streaming.environment} lists. */
    Map<String, String> environment(Path folder, Settings settings) {
        Map<String, String> environment = new HashMap<>(processEnvironment.variables());
        for (String listed : settings.text(Setting.STREAM_ENVIRONMENT).split(",", -1)) {
            String value = settings.values().get(listed.strip());
            if (value != null) {
                environment.put(listed.strip().replaceAll("[^A-Za-z0-9]", "_"), value);
            }
        }
        environment.put("PATH", environment.getOrDefault("PATH", "/usr/bin:/bin") + ":" + folder);
        return environment;
    }

    /** Starts a task's file in a subfolder of the STORE's output. */
    static OutputStream create(Destination store, String folder, TaskContext task) throws IOException {
        Destination own = AttemptFolders.of(store, task);
        // Resolving from the root drops any .., so that the file stays inside the output.
        String inside = own.target().resolve("/" + folder).path();
        own.target().fileSystem().makeFolders(own.folder() + inside);
        return own.create(inside.substring(1) + String.format(Locale.ROOT, "/part-%05d", task.number()));
    }

    String who() {
        return "the command `" + command.line().strip() + "`";
    }
}
