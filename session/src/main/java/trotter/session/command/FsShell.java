package trotter.session.command;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.LocalFileSystem;
import trotter.hadoop.file.HadoopShell;
import trotter.language.syntax.Name;
import trotter.session.state.Context;
import trotter.session.state.Results;

/** The {@code fs} command, with the output and the refusals of Hadoop's FsShell. */
public final class FsShell {
    private static final int KILOBYTE = 1024;

    private final Context context;
    private final Results results;
    private final FileOperations files;

    public FsShell(Context context) {
        this.context = context;
        results = context.results();
        files = new FileOperations(context);
    }

    /** Finds a mistake in the words without touching any file. */
    public static void check(List<Name> words) {
        FsCommand.parse(words);
    }

    public void run(List<Name> words) {
        FsCommand.Call call = FsCommand.parse(words);
        List<String> operands = call.operands();
        if (needsHadoop(call)) {
            runInHadoop(words);
            return;
        }
        FsListings listings = new FsListings(call, results);
        switch (call.command()) {
            case CAT -> expand(operands).forEach(files::print);
            case TEXT -> expand(operands).forEach(this::printDecompressed);
            case HEAD ->
                expand(operands).forEach(file -> files.print(file, (in, out) -> out.write(in.readNBytes(KILOBYTE))));
            case TAIL -> expand(operands).forEach(this::printTail);
            case LS, LSR -> expand(operands).forEach(listings::ls);
            case DU, DUS -> expand(operands).forEach(listings::du);
            case DF -> listings.df(expand(operands));
            case COUNT -> expand(operands).forEach(listings::count);
            case STAT -> stat(call, listings);
            case FIND ->
                listings.find(expand(operands.stream()
                        .takeWhile(word -> !word.startsWith("-"))
                        .toList()));
            case TEST -> test(call);
            case MKDIR -> operands.forEach(path -> mkdir(files.item(path), call.has("-p")));
            case TOUCH, TOUCHZ -> operands.forEach(path -> touch(files.item(path), call));
            case CP -> transfer(call, files, files, files::copy);
            case PUT, COPY_FROM_LOCAL -> transfer(call, files.local(), files, files::copy);
            case GET, COPY_TO_LOCAL -> transfer(call, files, files.local(), files::copy);
            case MV -> transfer(call, files, files, files::move);
            case MOVE_FROM_LOCAL -> transfer(call, files.local(), files, files::move);
            case GETMERGE -> merge(call, files, files.local());
            case APPEND_TO_FILE -> merge(call, files.local(), files);
            case RM, RMR -> remove(call);
            case RMDIR -> expand(operands).forEach(folder -> rmdir(folder, call.has("--ignore-fail-on-non-empty")));
            case CHMOD -> chmod(call);
            case CHOWN, CHGRP -> chown(call);
            // Local files have one copy, whatever is asked.
            case SETREP -> expand(call.allButFirst());
            case HELP -> Arrays.stream(FsCommand.values()).forEach(command -> results.println("fs " + command.usage));
            default -> throw new IllegalArgumentException(call.command().word());
        }
    }

    /** Hadoop knows more of its files than we do, such as copies and quotas, and describes a whole tree in one call. */
    private boolean needsHadoop(FsCommand.Call call) {
        List<String> operands = call.operands();
        return switch (call.command()) {
            case LS, LSR, DU, DUS, DF -> anyRemote(operands);
            case COUNT -> anyRemote(operands) || call.options().stream().anyMatch(option -> !option.equals("-h"));
            case SETREP -> anyRemote(call.allButFirst());
            case STAT ->
                anyRemote(operands.size() > 1 && operands.get(0).contains("%") ? call.allButFirst() : operands);
            case FIND ->
                anyRemote(operands.stream()
                        .takeWhile(word -> !word.startsWith("-"))
                        .toList());
            default -> call.command().isHadoops();
        };
    }

    /** Fails as any other command does if a glob matches nothing. */
    private boolean anyRemote(List<String> globs) {
        return expand(globs).stream().anyMatch(item -> !(item.place().fileSystem() instanceof LocalFileSystem));
    }

    private void runInHadoop(List<Name> words) {
        // Each file system is tried first, which gives a quick and plain message if it is out of reach.
        files.item("/").exists();
        List<String> arguments = new ArrayList<>();
        for (Name word : words) {
            String text = Words.unquoted(word.text());
            if (text.contains(":/")) {
                Item named = files.item(text);
                named.place().resolve("/").find();
                text = named.place().uri();
            }
            arguments.add(text);
        }
        HadoopShell.run(context.hadoop(), context.place("."), arguments, results);
    }

    /** What the globs match, each of which must match something. With none it is the working folder. */
    private List<Item> expand(List<String> globs) {
        return expand(files, globs);
    }

    private static List<Item> expand(FileOperations files, List<String> globs) {
        List<Item> items = new ArrayList<>();
        for (String glob : globs.isEmpty() ? List.of(".") : globs) {
            List<Item> matches = files.matches(glob);
            if (matches.isEmpty()) {
                files.item(glob).details();
            }
            items.addAll(matches);
        }
        return items;
    }

    private void printDecompressed(Item file) {
        Codec codec = Codec.ofName(file.place().name());
        files.print(file, (in, out) -> {
            try (InputStream text = codec == null
                    ? in
                    : codec.decompress(new DataFile(file.place(), file.details().bytes()))) {
                text.transferTo(out);
            }
        });
    }

    private void printTail(Item file) {
        files.print(file, (in, out) -> {
            in.skipNBytes(Math.max(0, file.details().bytes() - KILOBYTE));
            in.transferTo(out);
        });
    }

    private void stat(FsCommand.Call call, FsListings listings) {
        boolean formatted = call.operands().size() > 1 && call.operands().get(0).contains("%");
        expand(formatted ? call.allButFirst() : call.operands())
                .forEach(item -> listings.stat(item, formatted ? call.operands().get(0) : "%y"));
    }

    private void test(FsCommand.Call call) {
        if (call.options().size() != 1) {
            throw call.mistake("fs -test needs exactly one option");
        }
        for (Item item : expand(call.operands())) {
            FileSystem.Details details = item.details();
            if (call.has("-d") && !details.folder()) {
                throw item.problem("is not a folder", null);
            }
            if (call.has("-f") && details.folder()) {
                throw item.problem("is not a file", null);
            }
            if (call.has("-s") && details.bytes() == 0) {
                throw item.problem("is empty", null);
            }
            if (call.has("-z") && details.bytes() > 0) {
                throw item.problem("is not empty", null);
            }
        }
    }

    private void mkdir(Item folder, boolean parents) {
        if (!parents && folder.exists()) {
            throw folder.problem("already exists", "fs -mkdir -p allows that");
        }
        if (!parents) {
            requireParent(folder);
        }
        files.makeFolders(folder);
    }

    private static void requireParent(Item item) {
        if (!item.parent().isFolder()) {
            throw item.parent()
                    .problem(
                            "is not a folder that exists",
                            "make it first with: fs -mkdir -p " + item.parent().name());
        }
    }

    private void touch(Item file, FsCommand.Call call) {
        if (file.exists()) {
            if (call.command() == FsCommand.TOUCHZ
                    && (file.isFolder() || file.details().bytes() > 0)) {
                throw file.problem("already exists, and is not an empty file", null);
            }
            file.change("touch", FileSystem::touch);
        } else if (!call.has("-c")) {
            requireParent(file);
            file.change("make", (fileSystem, path) -> fileSystem.create(path).close());
        }
    }

    private static void transfer(
            FsCommand.Call call, FileOperations from, FileOperations to, BiConsumer<Item, Item> transfer) {
        boolean hasDestination = call.operands().size() > 1;
        List<Item> sources = expand(from, hasDestination ? call.allButLast() : call.operands());
        Item destination = to.item(hasDestination ? call.last() : ".");
        if ((sources.size() > 1 || destination.name().endsWith("/")) && !destination.isFolder()) {
            throw destination.problem(
                    "is not a folder that exists", "make it first with: fs -mkdir -p " + destination.name());
        }
        for (Item source : sources) {
            Item target = FileOperations.target(source, destination);
            requireParent(target);
            if (target.exists() && !call.has("-f")) {
                throw target.problem(
                        "already exists",
                        call.command().usage.contains("[-f]")
                                ? "add -f to replace it"
                                : "remove it first with: rmf " + target.name());
            }
            transfer.accept(source, target);
            if (call.has("-p")) {
                target.change(
                        "write",
                        (fileSystem, path) ->
                                fileSystem.setPermissions(path, source.details().permissions()));
            }
        }
    }

    private void merge(FsCommand.Call call, FileOperations from, FileOperations to) {
        Item target = to.item(call.last());
        List<Item> parts = new ArrayList<>(
                call.command() == FsCommand.APPEND_TO_FILE && target.exists() ? List.of(target) : List.of());
        for (Item source : expand(from, call.allButLast())) {
            source.contents().stream().filter(part -> !part.isFolder()).forEach(parts::add);
        }
        files.write(
                target,
                merged -> parts.forEach(part -> files.send(part, merged, (in, out) -> {
                    boolean empty = in.transferTo(out) == 0;
                    if (call.has("-nl") && !(empty && call.has("-skip-empty-file"))) {
                        out.write('\n');
                    }
                })));
    }

    private void remove(FsCommand.Call call) {
        boolean recursive = call.command() == FsCommand.RMR || call.has("-r") || call.has("-R");
        for (String glob : call.operands()) {
            for (Item item : call.has("-f") ? files.matches(glob) : expand(List.of(glob))) {
                if (!recursive && item.isFolder() && !item.details().link()) {
                    throw item.problem("is a folder", "add -r to remove it and all that it holds");
                }
                if (!call.has("-skipTrash") && files.moveToTrash(item)) {
                    results.println("Moved to trash: " + item.name());
                } else {
                    files.remove(item);
                    results.println("Deleted " + item.name());
                }
            }
        }
    }

    private void rmdir(Item folder, boolean forgiving) {
        if (!folder.isFolder()) {
            throw folder.problem("is not a folder", null);
        }
        if (folder.children().isEmpty()) {
            files.remove(folder);
        } else if (!forgiving) {
            throw folder.problem("is not empty", "fs -rm -r removes it and all that it holds");
        }
    }

    private void chmod(FsCommand.Call call) {
        FileMode mode = FileMode.parse(call.operands().get(0))
                .orElseThrow(() -> call.mistake("a mode is written like 755 or u+x,go-w"));
        for (Item item : changed(call)) {
            item.change("change", (fileSystem, path) -> fileSystem.setPermissions(path, mode.apply(item.details())));
        }
    }

    private void chown(FsCommand.Call call) {
        String[] names = ((call.command() == FsCommand.CHGRP ? ":" : "")
                        + call.operands().get(0))
                .split(":", 2);
        for (Item item : changed(call)) {
            item.change(
                    "change",
                    (fileSystem, path) -> fileSystem.setOwner(path, names[0], names.length > 1 ? names[1] : ""));
        }
    }

    /** The paths after the first operand, and with -R what is under them. Links found there may lead outside, and are left. */
    private List<Item> changed(FsCommand.Call call) {
        List<Item> items = new ArrayList<>();
        for (Item named : expand(call.allButFirst())) {
            items.add(named);
            if (call.has("-R")) {
                named.tree().stream()
                        .skip(1)
                        .filter(item -> !item.details().link())
                        .forEach(items::add);
            }
        }
        return items;
    }
}
