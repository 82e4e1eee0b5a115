package trotter.session.command;

import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.formats.file.Place;
import trotter.hadoop.file.HadoopShell;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.syntax.Name;
import trotter.session.state.SessionContext;

/** The {@code fs} command. Hadoop's FsShell carries it out, once our guards have seen its paths. */
final class FsCommand {
    private static final int KILOBYTE = 1024;

    /** Their words are tests, names or values as well as paths, so quotes are never part of them. */
    private static final Set<String> UNQUOTING = Set.of("-find", "-getfattr", "-setfattr", "-setfacl");

    private static final Set<String> HELP = Set.of("-help", "-usage");

    private final SessionContext context;
    private final FileOperations files;
    private final String name;
    private final List<String> options = new ArrayList<>();
    private final List<String> operands = new ArrayList<>();

    FsCommand(SessionContext context, List<Name> words) {
        this.context = context;
        files = new FileOperations(context);
        name = words.get(0).text();
        for (Name word : words.subList(1, words.size())) {
            String text = UNQUOTING.contains(name) ? WordQuoting.unquoted(word.text()) : WordQuoting.path(word.text());
            (operands.isEmpty() && (text.startsWith("-") || awaitsNumber(text)) ? options : operands).add(text);
        }
    }

    /** Copies take the number of their threads and the length of their queue. */
    private boolean awaitsNumber(String word) {
        return !options.isEmpty() && options.get(options.size() - 1).matches("-[tq]") && word.matches("\\d+");
    }

    /** Refuses a command that does not exist, without touching any file. */
    static void check(Name command) {
        if (!HELP.contains(command.text()) && !HadoopShell.commands().contains(command.text())) {
            throw Diagnostic.error("fs has no command '" + command.text() + "'", command.span())
                    .withNearest(command.text(), HadoopShell.commands())
                    .withNote("fs -help lists the commands")
                    .exception();
        }
    }

    void run() {
        context.fileSystems().written().sync();
        switch (name) {
            case "-help", "-usage" -> help();
            case "-head", "-tail" -> printEnd();
            case "-text" -> printText();
            case "-rm", "-rmr", "-rmdir" -> {
                operands.forEach(glob -> files.matches(glob).forEach(files::refuseWorkingFolder));
                inHadoop(operands);
            }
            case "-cp", "-mv" -> transfer(files, files);
            case "-put", "-copyFromLocal", "-moveFromLocal", "-appendToFile" -> transfer(files.local(), files);
            case "-get", "-copyToLocal" -> transfer(files, files.local());
            case "-getmerge" -> merge();
            default -> inHadoop(operands);
        }
    }

    private void help() {
        List<String> asked = Stream.concat(options.stream(), operands.stream().map(word -> "-" + word))
                .filter(HadoopShell.commands()::contains)
                .toList();
        for (String command : asked.isEmpty() ? HadoopShell.commands() : asked) {
            context.results().println(HadoopShell.usage(command));
            if (!asked.isEmpty()) {
                context.results().println(HadoopShell.description(command));
            }
        }
    }

    /** Hadoop prints these two to the process's own standard output, which is not the session's. */
    private void printEnd() {
        if (!options.isEmpty() || operands.size() != 1) {
            throw Diagnostic.error("fs " + name + " takes one file and no option", null)
                    .exception();
        }
        for (FileArgument file : files.expand(operands)) {
            files.print(file, (in, out) -> {
                in.skipNBytes(name.equals("-tail") ? Math.max(0, file.details().bytes() - KILOBYTE) : 0);
                out.write(in.readNBytes(KILOBYTE));
            });
        }
    }

    /** Hadoop needs native libraries for some of the codecs that STORE writes. */
    private void printText() {
        List<FileArgument> items = files.expand(operands);
        if (items.stream().allMatch(file -> Codec.ofName(file.place().name()) == null)) {
            inHadoop(operands);
            return;
        }
        for (FileArgument file : items) {
            Codec codec = Codec.ofName(file.place().name());
            files.print(file, (in, out) -> {
                try (InputStream text = codec == null
                        ? in
                        : codec.decompress(
                                new DataFile(file.place(), file.details().bytes()))) {
                    text.transferTo(out);
                }
            });
        }
    }

    /**
     * @param from finds the sources
     * @param to finds the destination
     */
    private void transfer(FileOperations from, FileOperations to) {
        if (operands.isEmpty()) {
            inHadoop(operands);
            return;
        }
        boolean hasDestination = operands.size() > 1;
        List<String> globs = hasDestination ? operands.subList(0, operands.size() - 1) : operands;
        FileArgument destination = to.item(hasDestination ? operands.get(operands.size() - 1) : ".");
        List<FileArgument> sources = from.expand(globs);
        for (FileArgument source : sources) {
            FileArgument target = FileOperations.target(source, destination);
            FileOperations.refuseLoop(source, target);
            FileOperations.refuseDevice(target);
            if (name.equals("-mv") || name.equals("-moveFromLocal")) {
                files.refuseWorkingFolder(source);
            }
            if (!name.equals("-mv")) {
                context.fileSystems().written().add(target.place());
            }
        }
        // Hadoop leaves the globs of local sources to a shell.
        List<String> words = new ArrayList<>(
                from == files
                        ? globs
                        : sources.stream().map(FsCommand::localUri).toList());
        if (hasDestination) {
            words.add(to == files ? destination.name() : localUri(destination));
        }
        inHadoop(words);
    }

    /** Hadoop empties the target first, even if that is among the sources, so it is given a draft to write. */
    private void merge() {
        if (operands.size() < 2) {
            inHadoop(operands);
            return;
        }
        List<String> sources = operands.subList(0, operands.size() - 1);
        files.expand(sources);
        FileArgument target = files.local().item(operands.get(operands.size() - 1));
        files.local()
                .writeFile(
                        target,
                        draft -> inHadoop(Stream.concat(sources.stream(), Stream.of(localUri(draft)))
                                .toList()));
    }

    /** Hadoop parses the local side of a copy as a URI, and drops its scheme. */
    private static String localUri(FileArgument item) {
        if (!item.place().isLocal()) {
            throw item.problem("is not on this machine", "use fs -cp");
        }
        try {
            return new URI(null, null, item.place().path() + (item.name().endsWith("/") ? "/" : ""), null).toString();
        } catch (URISyntaxException invalid) {
            throw item.place().cannot("read", invalid);
        }
    }

    /** Hadoop would look for the name node of {@code hdfs:///} in the working folder's URI. */
    private String withHost(String path) {
        return !path.contains(":/") || context.place(path).isLocal()
                ? path
                : context.place(path).uri() + (path.endsWith("/") ? "/" : "");
    }

    private void inHadoop(List<String> paths) {
        Place folder = context.place(".");
        List<Place> places = Stream.concat(
                        Stream.of(folder),
                        paths.stream().filter(path -> path.contains(":/")).map(context::place))
                .toList();
        // Each file system is tried first, which gives a quick and plain message if it is out of reach.
        places.forEach(place -> place.resolve("/").find());
        boolean remote = !places.stream().allMatch(Place::isLocal);
        List<String> words = Stream.concat(options.stream(), paths.stream().map(this::withHost))
                .toList();
        HadoopShell shell = new HadoopShell(context.hadoop(), folder, context.localFolder());
        try {
            context.cancellation()
                    .during(
                            () -> {
                                shell.run(name, words, remote, files.interruptible(context.results()));
                                return name;
                            },
                            Thread.currentThread()::interrupt);
        } catch (ScriptException failure) {
            context.cancellation().throwIfRequested();
            if (!(context.results().isAbandoned() && (name.equals("-cat") || name.equals("-text")))) {
                throw failure;
            }
        } finally {
            Thread.interrupted();
        }
    }
}
