package trotter.hadoop.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.shell.Command;
import org.apache.hadoop.fs.shell.CommandFactory;
import org.apache.hadoop.fs.shell.FsCommand;
import trotter.formats.file.Place;
import trotter.hadoop.site.Site;
import trotter.language.source.Diagnostic;

/** Runs a command of Hadoop's own FsShell. */
public final class HadoopShell {
    private HadoopShell() {}

    /** @param words the command and its arguments, whose relative paths start from the folder */
    public static void run(HadoopFileSystems fileSystems, Place folder, List<String> words, OutputStream out) {
        Configuration configuration = new Configuration(fileSystems.configuration());
        configuration.set(Site.DEFAULT_FILE_SYSTEM, folder.fileSystem().uri("/"));
        CommandFactory commands = new CommandFactory(configuration);
        FsCommand.registerCommands(commands);
        Command command = commands.getInstance(words.get(0));
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        command.out = new PrintStream(out, true, StandardCharsets.UTF_8);
        command.err = new PrintStream(complaints, true, StandardCharsets.UTF_8);
        try {
            if (run(command, FileSystem.get(configuration), folder, words.subList(1, words.size())) != 0) {
                List<String> lines =
                        complaints.toString(StandardCharsets.UTF_8).lines().toList();
                String reason = lines.stream()
                        .filter(line -> !line.contains("DEPRECATED"))
                        .findFirst()
                        .orElse("")
                        .replaceFirst("^\\w+: ", "");
                throw Diagnostic.error("fs " + words.get(0) + " failed: " + reason, null)
                        .exception();
            }
        } catch (IllegalArgumentException mistake) {
            throw Diagnostic.error("fs " + words.get(0) + ": " + mistake.getMessage(), null)
                    .withNote("usage: fs " + command.getUsage())
                    .exception();
        } catch (UnsupportedOperationException unsupported) {
            throw Diagnostic.error("this file system has no fs " + words.get(0), null)
                    .withNote(String.valueOf(unsupported.getMessage()))
                    .exception();
        } catch (IOException failure) {
            throw folder.cannot("reach", Failures.explain(folder.fileSystem().uri("/"), folder.path(), failure));
        }
    }

    /** The command finds the file system in Hadoop's cache, where users' code finds it too. */
    private static int run(Command command, FileSystem files, Place folder, List<String> arguments) {
        Path before = files.getWorkingDirectory();
        files.setWorkingDirectory(new Path(null, null, folder.path()));
        try {
            return command.run(arguments.toArray(new String[0]));
        } finally {
            files.setWorkingDirectory(before);
        }
    }
}
