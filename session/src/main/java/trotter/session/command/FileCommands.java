package trotter.session.command;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import trotter.formats.file.CommandGlobs;
import trotter.formats.file.FileSystem;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;
import trotter.session.state.SessionContext;

/** Grunt's own file commands. Unlike {@code fs} they take paths literally, and replace files that are in the way. */
public final class FileCommands {
    private final SessionContext context;
    private final FileOperations files;

    public FileCommands(SessionContext context) {
        this(context, new FileOperations(context));
    }

    private FileCommands(SessionContext context, FileOperations files) {
        this.context = context;
        this.files = files;
    }

    private FileCommands local() {
        return new FileCommands(context, files.local());
    }

    public void run(CommandKind command, List<Name> paths) {
        switch (command) {
            case CAT ->
                paths.forEach(path -> existing(path).contents().stream()
                        .filter(item -> !item.isFolder())
                        .forEach(file -> files.print(file, InputStream::transferTo)));
            case LS -> ls(paths);
            case PWD -> context.results().println(context.place(".").uri());
            case CD -> cd(paths, true);
            case MKDIR -> files.makeFolders(item(paths.get(0)));
            case CP -> copy(existing(paths.get(0)), item(paths.get(1)));
            case COPY_FROM_LOCAL -> copy(local().existing(paths.get(0)), item(paths.get(1)));
            case COPY_TO_LOCAL -> copy(existing(paths.get(0)), local().item(paths.get(1)));
            case MV -> move(existing(paths.get(0)), item(paths.get(1)));
            case RM -> paths.forEach(path -> files.remove(existing(path)));
            case RMF -> rmf(paths);
            default -> throw new IllegalArgumentException(command.word());
        }
    }

    private void ls(List<Name> path) {
        for (FileArgument item : (path.isEmpty() ? files.item(".") : existing(path.get(0))).contents()) {
            FileSystem.Details details = item.details();
            context.results()
                    .println(item.place().uri()
                            + (details.folder() ? "\t<dir>" : "<r " + details.copies() + ">\t" + details.bytes()));
        }
    }

    /** A script that is only being checked may name a folder that it would have made. */
    void cd(List<Name> path, boolean mustExist) {
        FileArgument folder =
                path.isEmpty() ? files.item(context.home()) : mustExist ? existing(path.get(0)) : item(path.get(0));
        if (mustExist && !path.isEmpty() && !folder.details().folder()) {
            throw folder.problem("is not a folder", null);
        }
        context.changeFolder(folder.place());
    }

    /** Writes a text to a file or, if the path is a folder, to a file of the given name in it. */
    public void save(Name path, String nameInFolder, String text) {
        FileArgument named = local().item(path);
        FileArgument target = named.isFolder() ? named.child(nameInFolder) : named;
        files.write(target, out -> {
            try {
                out.write(text.getBytes(StandardCharsets.UTF_8));
            } catch (IOException failure) {
                throw target.place().cannot("write", failure);
            }
        });
    }

    private void copy(FileArgument source, FileArgument destination) {
        files.copy(source, FileOperations.target(source, destination));
    }

    private void move(FileArgument source, FileArgument destination) {
        files.move(source, FileOperations.target(source, destination));
    }

    private void rmf(List<Name> paths) {
        for (Name path : paths) {
            FileArgument item = item(path);
            item.place().fileSystem().recover(item.place().path());
            if (item.exists()) {
                files.remove(item);
            } else {
                misreading(path)
                        .ifPresent(fix -> context.observer()
                                .warned(Diagnostic.warning("rmf removed nothing", path.span())
                                        .withLabel(fix)));
            }
        }
    }

    private FileArgument existing(Name path) {
        FileArgument item = item(path);
        Optional<String> fix = item.exists() ? Optional.empty() : misreading(path);
        try {
            if (fix.isPresent()) {
                throw item.problem("does not exist", fix.get());
            }
            item.details();
            return item;
        } catch (ScriptException missing) {
            throw missing.orAt(path.span());
        }
    }

    /** The fix, if a path that is not there would have named something without its quotes or as a glob. */
    private Optional<String> misreading(Name path) {
        String bare = WordQuoting.unquoted(path.text());
        if (bare.isBlank() || files.matches(bare).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                CommandGlobs.occurIn(bare)
                        ? "only fs commands expand globs, as in: fs -ls " + bare
                        : "quotes are part of the path here: write " + bare);
    }

    private FileArgument item(Name path) {
        return files.item(WordQuoting.path(path.text()));
    }
}
