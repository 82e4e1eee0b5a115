package trotter.hadoop.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.shell.Command;
import org.apache.hadoop.fs.shell.CommandFactory;
import org.apache.hadoop.fs.shell.FsCommand;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;
import trotter.formats.file.Place;
import trotter.hadoop.site.HadoopSite;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Runs the commands of Hadoop's FsShell. Its own entry point is not used, since that prints to the process's streams. */
public final class HadoopShell {
    /** Sessions that share a client share its working folder, so their commands take turns. */
    private static final Object WORKING_FOLDERS = new Object();

    private final Configuration configuration;
    private final Place folder;

    /**
     * @param folder where relative paths start
     * @param localFolder where the relative paths of this machine start
     */
    public HadoopShell(HadoopFileSystems fileSystems, Place folder, String localFolder) {
        this.folder = folder;
        configuration = new Configuration(fileSystems.configuration());
        configuration.set(
                HadoopSite.DEFAULT_FILE_SYSTEM,
                folder.isLocal() ? "file:///" : folder.fileSystem().uri("/"));
        configuration.set("fs.file.impl", ShellLocalFileSystem.class.getName());
        configuration.setBoolean("fs.file.impl.disable.cache", true);
        if (!folder.isLocal()) {
            // The working folder is set on the cached client.
            configuration.unset("fs." + FileSystem.getDefaultUri(configuration).getScheme() + ".impl.disable.cache");
        }
        configuration.set(MRJobConfig.WORKING_DIR, new Path("file", null, localFolder).toString());
    }

    /** Each with its dash. */
    public static List<String> commands() {
        return List.of(factory(new Configuration(false)).getNames());
    }

    public static String usage(String command) {
        return "fs " + factory(new Configuration(false)).getInstance(command).getUsage();
    }

    public static String description(String command) {
        return factory(new Configuration(false)).getInstance(command).getDescription();
    }

    private static CommandFactory factory(Configuration configuration) {
        CommandFactory commands = new CommandFactory(configuration);
        FsCommand.registerCommands(commands);
        return commands;
    }

    /** @param remote whether a file system other than this machine's is used */
    public void run(String name, List<String> arguments, boolean remote, OutputStream out) {
        Command command = factory(configuration).getInstance(name);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        command.out = new PrintStream(out, true, StandardCharsets.UTF_8);
        command.err = new PrintStream(errors, true, StandardCharsets.UTF_8);
        String[] words = arguments.toArray(new String[0]);
        int status;
        try {
            status = remote ? runWithOwnClients(command, words) : command.run(words);
        } catch (ScriptException | CancellationException ours) {
            throw ours;
        } catch (IllegalArgumentException | NoSuchElementException invalid) {
            throw Diagnostic.error("fs " + name + ": " + invalid.getMessage(), null)
                    .withNote("usage: " + usage(name))
                    .exception();
        } catch (UnsupportedOperationException unsupported) {
            throw Diagnostic.error("this file system has no fs " + name, null)
                    .withNote(String.valueOf(unsupported.getMessage()))
                    .exception();
        } catch (IOException failure) {
            throw folder.cannot(
                    "reach", HadoopErrors.explain(folder.fileSystem().uri("/"), folder.path(), failure));
        } catch (RuntimeException | FSError failure) {
            throw Diagnostic.error("fs " + name + " failed: " + failure.getMessage(), null)
                    .exception(failure);
        }
        if (status != 0) {
            throw failure(name, errors.toString(StandardCharsets.UTF_8));
        }
    }

    private static ScriptException failure(String name, String errors) {
        List<String> reasons = errors.lines()
                .filter(line -> !line.contains("DEPRECATED"))
                .map(line -> line.replaceFirst("^\\w+: ", ""))
                .toList();
        Diagnostic error = Diagnostic.error(
                "fs " + name
                        + (!reasons.isEmpty()
                                ? " failed: " + reasons.get(0)
                                : name.equals("-test") ? " is false" : " failed"),
                null);
        return (reasons.size() > 1 ? error.withNote("and " + (reasons.size() - 1) + " more") : error).exception();
    }

    /**
     * Commands take their clients from Hadoop's cache, which ignores changed settings and is kept by user object. So
     * each gets a user object of its own, except under Kerberos, where only the logged-in one has the ticket.
     */
    private int runWithOwnClients(Command command, String[] words) throws IOException {
        if (UserGroupInformation.isSecurityEnabled()) {
            synchronized (WORKING_FOLDERS) {
                return runInFolder(command, words);
            }
        }
        UserGroupInformation current = UserGroupInformation.getCurrentUser();
        UserGroupInformation user = current.getRealUser() == null
                ? UserGroupInformation.createRemoteUser(current.getUserName())
                : UserGroupInformation.createProxyUser(current.getUserName(), current.getRealUser());
        user.addCredentials(current.getCredentials());
        try {
            return user.doAs((PrivilegedExceptionAction<Integer>) () -> runInFolder(command, words));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            FileSystem.closeAllForUGI(user);
        }
    }

    private int runInFolder(Command command, String[] words) throws IOException {
        FileSystem files = FileSystem.get(configuration);
        Path before = files.getWorkingDirectory();
        files.setWorkingDirectory(new Path(null, null, folder.path()));
        try {
            return command.run(words);
        } finally {
            files.setWorkingDirectory(before);
        }
    }
}
