package trotter.session.command;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import trotter.formats.file.CommandGlobs;
import trotter.formats.file.FileSystem;
import trotter.formats.file.HiddenNames;
import trotter.formats.file.WrittenFiles;
import trotter.session.state.SessionContext;

/** What the file commands do, and the guards that {@code fs} shares with them. */
final class FileOperations {
    private static final String STANDARD_OUTPUT = "file:/dev/stdout";
    private static final String NOWHERE = "file:/dev/null";

    private final SessionContext context;
    private final Supplier<String> folder;

    FileOperations(SessionContext context) {
        this(context, context::folder);
    }

    private FileOperations(SessionContext context, Supplier<String> folder) {
        this.context = context;
        this.folder = folder;
    }

    /** For the paths that are on this machine unless they have a scheme, such as the source of {@code copyFromLocal}. */
    FileOperations local() {
        return new FileOperations(context, context::localFolder);
    }

    FileArgument item(String written) {
        return new FileArgument(written, context.fileSystems().resolve(written, folder.get()));
    }

    /** The items that a glob matches, by name. */
    List<FileArgument> matches(String glob) {
        if (!CommandGlobs.occurIn(glob)) {
            return item(glob).exists() ? List.of(item(glob)) : List.of();
        }
        List<FileArgument> matches = CommandGlobs.expand(glob, folder.get(), context.fileSystems()).stream()
                .filter(place -> !HiddenNames.isChecksum(place.name()))
                .map(place -> new FileArgument(
                        glob.contains(":/") ? place.uri() : glob.startsWith("/") ? place.path() : place.toString(),
                        place))
                .toList();
        return matches.isEmpty() && item(glob).exists() ? List.of(item(glob)) : matches;
    }

    /** What the globs match, each of which must match something. */
    List<FileArgument> expand(List<String> globs) {
        List<FileArgument> items = new ArrayList<>();
        for (String glob : globs) {
            List<FileArgument> matches = matches(glob);
            if (matches.isEmpty()) {
                item(glob).details();
            }
            items.addAll(matches);
        }
        return items;
    }

    /** Part or all of a file's bytes, on their way out. */
    interface Printer {
        void print(InputStream in, OutputStream out) throws IOException;
    }

    void print(FileArgument file, Printer printer) {
        send(file, context.results(), printer);
    }

    void send(FileArgument file, OutputStream out, Printer printer) {
        if (file.details().folder()) {
            throw file.problem(
                    "is a folder", "name its files: " + file.child("*").name());
        }
        try (InputStream in = file.open()) {
            printer.print(in, new Interruptible(out));
        } catch (IOException failure) {
            if (!(out == context.results() && context.results().isAbandoned())) {
                throw file.place().cannot("copy", failure);
            }
        }
    }

    void makeFolders(FileArgument folder) {
        folder.change("make", FileSystem::makeFolders);
    }

    void remove(FileArgument item) {
        refuseWorkingFolder(item);
        context.fileSystems().written().sync();
        if (item.apply("remove", FileSystem::deleteTree)) {
            return;
        }
        List<FileArgument> tree = item.tree();
        for (int at = tree.size() - 1; at >= 0; at--) {
            context.cancellation().throwIfRequested();
            tree.get(at).change("remove", FileSystem::delete);
        }
        item.removeChecksums();
    }

    /** An empty parameter easily turns {@code $BASE/$DAY} into such a folder. */
    void refuseWorkingFolder(FileArgument item) {
        if (!item.details().link()
                && (item.holds(item("."))
                        || item.holds(item("file:" + context.host().folder())))) {
            throw item.problem("holds the working folder, so it is left alone", "name something inside it");
        }
    }

    /** Where a copy or move puts its source: inside the destination if that is a folder. */
    static FileArgument target(FileArgument source, FileArgument destination) {
        return destination.isFolder() ? destination.child(source.place().name()) : destination;
    }

    /** Replaces files and merges folders. */
    void copy(FileArgument source, FileArgument target) {
        refuseLoop(source, target);
        if (source.details().folder()) {
            makeFolders(target);
            source.children()
                    .forEach(child -> copy(child, target.child(child.place().name())));
        } else {
            write(target, out -> send(source, out, InputStream::transferTo));
        }
    }

    void move(FileArgument source, FileArgument target) {
        refuseLoop(source, target);
        refuseWorkingFolder(source);
        if (target.isFolder() && !target.children().isEmpty()) {
            throw target.problem("already exists", "remove it first with: rmf " + target.name());
        }
        refuseDevice(target);
        context.fileSystems().written().sync();
        makeFolders(target.parent());
        FileSystem fileSystem = source.place().fileSystem();
        boolean shared = fileSystem.uri("/").equals(target.place().fileSystem().uri("/"));
        try {
            if (shared
                    && fileSystem.rename(source.place().path(), target.place().path())) {
                source.removeChecksums();
                target.removeChecksums();
                return;
            }
        } catch (IOException failure) {
            throw source.place().cannot("move", failure);
        }
        copy(source, target);
        remove(source);
    }

    static void refuseLoop(FileArgument source, FileArgument target) {
        source.details();
        if (source.holds(target)) {
            throw source.problem("cannot go onto or into itself", null);
        }
    }

    /** A rename would replace the pipe or device itself. */
    static void refuseDevice(FileArgument target) {
        if (target.exists() && target.details().device()) {
            throw target.problem("is a pipe or a device, not a file", "use sh to write to it");
        }
    }

    /** Writes a whole file, through any link to it. */
    void write(FileArgument target, Consumer<OutputStream> content) {
        switch (target.place().uri()) {
            case STANDARD_OUTPUT -> content.accept(context.results());
            case NOWHERE -> content.accept(OutputStream.nullOutputStream());
            default ->
                replace(
                        target,
                        draft -> target.change("write", (fileSystem, path) -> {
                            try (OutputStream out =
                                    fileSystem.create(draft.place().path())) {
                                content.accept(out);
                            }
                        }));
        }
    }

    /** The same for a writer that takes a file. */
    void writeFile(FileArgument target, Consumer<FileArgument> writer) {
        if (!Set.of(STANDARD_OUTPUT, NOWHERE).contains(target.place().uri())) {
            replace(target, writer);
            return;
        }
        // The draft is in the working folder, where it is as private as the user's other files.
        withDraft(item("."), draft -> {
            writer.accept(draft);
            write(target, out -> send(draft, out, InputStream::transferTo));
        });
    }

    /** Writes under a hidden name and then renames, so that a failure leaves what was there. */
    private void replace(FileArgument named, Consumer<FileArgument> writer) {
        refuseDevice(named);
        FileArgument target = new FileArgument(named.name(), named.place().real());
        if (target.isFolder()) {
            throw target.problem("is a folder", "name a file");
        }
        makeFolders(target.parent());
        WrittenFiles written = context.fileSystems().written();
        withDraft(target.parent(), draft -> {
            writer.accept(draft);
            target.change("write", (fileSystem, path) -> {
                FileSystem.Details old = fileSystem.details(path);
                if (old != null) {
                    written.add(draft.place());
                    written.sync();
                    fileSystem.setPermissions(draft.place().path(), old.permissions());
                }
                if (!fileSystem.rename(draft.place().path(), path)) {
                    throw new IOException("it is on another disk than its folder");
                }
            });
        });
        target.removeChecksums();
        written.add(target.place());
    }

    private static void withDraft(FileArgument folder, Consumer<FileArgument> work) {
        FileArgument draft = folder.child("._COPYING_" + Long.toHexString(new SplittableRandom().nextLong()));
        try {
            work.accept(draft);
        } finally {
            if (draft.exists()) {
                draft.change("remove", FileSystem::delete);
            }
        }
    }

    OutputStream interruptible(OutputStream out) {
        return new Interruptible(out);
    }

    /** Ends a long copy when the session is cancelled, or when nobody reads what is printed. */
    private final class Interruptible extends OutputStream {
        private final OutputStream out;

        Interruptible(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int oneByte) throws IOException {
            out.write(oneByte);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            context.cancellation().throwIfRequested();
            if (out == context.results() && context.results().isAbandoned()) {
                throw new IOException("nobody reads");
            }
            out.write(bytes, from, length);
        }
    }
}
