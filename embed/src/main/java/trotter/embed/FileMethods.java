package trotter.embed;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Place;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.session.command.FileCommands;
import trotter.session.state.SessionContext;

/** PigServer's file methods, which act as Grunt's commands do but leave the waiting STOREs alone. */
public record FileMethods(SessionContext context) {
    public boolean exists(String path) throws IOException {
        return attempt(() -> context.place(path).find()) != null;
    }

    public long size(String path) throws IOException {
        FileSystem.Entry entry = attempt(() -> context.place(path).find());
        if (entry == null) {
            throw new FileNotFoundException("there is no file '" + path + "'");
        }
        return entry.bytes();
    }

    public String[] list(String folder) throws IOException {
        Place place = attempt(() -> context.place(folder));
        return place.fileSystem().names(place.path()).stream()
                .sorted()
                .map(name -> place.fileSystem().uri(place.path() + "/" + name))
                .toArray(String[]::new);
    }

    /** Runs a command that changes files. It returns true, as PigServer's methods do unless they throw. */
    public boolean change(CommandKind command, String... paths) throws IOException {
        return attempt(() -> {
            new FileCommands(context)
                    .run(command, Arrays.stream(paths).map(FileMethods::name).toList());
            return true;
        });
    }

    private static Name name(String path) {
        return new Name(path, new Span(new Source("path", path), 0, path.length()));
    }

    private static <T> T attempt(Supplier<T> work) throws IOException {
        try {
            return work.get();
        } catch (ScriptException failure) {
            throw PigExceptions.ofJob(failure);
        }
    }
}
