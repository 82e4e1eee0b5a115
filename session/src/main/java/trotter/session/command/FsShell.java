package trotter.session.command;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.LocalFileSystem;
import trotter.hadoop.file.HadoopShell;
import trotter.language.syntax.Name;
import trotter.session.state.Context;
import trotter.session.state.Results;

/** The {@code fs} command, with the output and the refusals of Hadoop's FsShell. */
final class FsShell {
    private static final int KILOBYTE = 1024;

    private final Context context;
    private final Results results;
    private final FileOperations files;

    FsShell(Context context) {
        this.context = context;
        results = context.results();
        files = new FileOperations(context);
    }

    /** Finds a mistake in the words without touching any file. */
    static void check(List<Name> words) {
        FsCommand.parse(words);
    }

    void run(List<Name> words) {
        FsCommand.Call call = FsCommand.parse(words);
        List<String> paths = call.paths();
        if (needsHadoop(call)) {
            runInHadoop(words);
            return;
        }
        FsListings listings = new FsListings(call, results);
        switch (call.command()) {
            case CAT -> files.expand(paths).forEach(files::print);
            case TEXT -> files.expand(paths).forEach(this::printDecompressed);
            case HEAD ->
                files.expand(paths).forEach(file -> files.print(file, (in, out) -> out.write(in.readNBytes(KILOBYTE))));
            case TAIL -> files.expand(paths).forEach(this::printTail);
            case LS, LSR -> files.expand(paths).forEach(listings::ls);
            case DU, DUS -> files.expand(paths).forEach(listings::du);
            case DF -> listings.df(files.expand(paths));
            case COUNT -> files.expand(paths).forEach(listings::count);
            case STAT -> files.expand(paths).forEach(listings::stat);
            case FIND -> listings.find(files.expand(paths));
            case TEST -> test(call);
            case MKDIR -> paths.forEach(path -> mkdir(files.item(path), call.has("-p")));
            case TOUCH, TOUCHZ -> paths.forEach(path -> touch(files.item(path), call));
            case CP -> new FsTransfers(call, files, files).copy();
            case PUT, COPY_FROM_LOCAL -> new FsTransfers(call, files.local(), files).copy();
            case GET, COPY_TO_LOCAL -> new FsTransfers(call, files, files.local()).copy();
            case MV -> new FsTransfers(call, files, files).move();
            case MOVE_FROM_LOCAL -> new FsTransfers(call, files.local(), files).move();
            case GETMERGE -> new FsTransfers(call, files, files.local()).merge();
            case APPEND_TO_FILE -> new FsTransfers(call, files.local(), files).merge();
            case RM, RMR -> remove(call);
            case RMDIR -> files.expand(paths).forEach(folder -> rmdir(folder, call.has("--ignore-fail-on-non-empty")));
            case CHMOD -> chmod(call);
            case CHOWN, CHGRP -> chown(call);
            // Local files have one copy, whatever is asked.
            case SETREP -> files.expand(paths);
            case HELP -> Arrays.stream(FsCommand.values()).forEach(command -> results.println("fs " + command.usage));
            default -> throw new IllegalArgumentException(call.command().word());
        }
    }

    /** Hadoop knows more of its files than we do, such as copies and quotas, and describes a whole tree in one call. */
    private boolean needsHadoop(FsCommand.Call call) {
        return switch (call.command()) {
            case LS, LSR, DU, DUS, DF, SETREP, STAT, FIND -> anyRemote(call.paths());
            case COUNT -> anyRemote(call.paths()) || call.options().stream().anyMatch(option -> !option.equals("-h"));
            default -> call.command().isHadoops();
        };
    }

    /** Fails as any other command does if a glob matches nothing. */
    private boolean anyRemote(List<String> globs) {
        return files.expand(globs).stream().anyMatch(item -> !(item.place().fileSystem() instanceof LocalFileSystem));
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

    private void test(FsCommand.Call call) {
        if (call.options().size() != 1) {
            throw call.mistake("fs -test needs exactly one option");
        }
        for (Item item : files.expand(call.operands())) {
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
            folder.parent().requireFolder();
        }
        files.makeFolders(folder);
    }

    private void touch(Item file, FsCommand.Call call) {
        if (file.exists()) {
            if (call.command() == FsCommand.TOUCHZ
                    && (file.isFolder() || file.details().bytes() > 0)) {
                throw file.problem("already exists, and is not an empty file", null);
            }
            file.change("touch", FileSystem::touch);
        } else if (!call.has("-c")) {
            file.parent().requireFolder();
            file.change("make", (fileSystem, path) -> fileSystem.create(path).close());
        }
    }

    private void remove(FsCommand.Call call) {
        boolean recursive = call.command() == FsCommand.RMR || call.has("-r") || call.has("-R");
        for (String glob : call.operands()) {
            for (Item item : call.has("-f") ? files.matches(glob) : files.expand(List.of(glob))) {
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

    /** The paths, and with -R what is under them. Links found there may lead outside, and are left. */
    private List<Item> changed(FsCommand.Call call) {
        List<Item> items = new ArrayList<>();
        for (Item named : files.expand(call.paths())) {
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
