package trotter.embed;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Place;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;
import trotter.language.source.Span;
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

    public boolean delete(String path) throws IOException {
        return change(files -> files.rmf(List.of(name(path))));
    }

    public boolean rename(String from, String to) throws IOException {
        return change(files -> files.move(name(from), name(to)));
    }

    public boolean makeFolders(String path) throws IOException {
        return change(files -> files.mkdir(name(path)));
    }

    private boolean change(Consumer<FileCommands> command) throws IOException {
        return attempt(() -> {
            command.accept(new FileCommands(context));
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
