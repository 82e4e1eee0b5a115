package trotter.lsp;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import trotter.formats.file.FileSystems;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.session.Session;
import trotter.session.register.JarFolders;
import trotter.session.script.ScriptRequest;
import trotter.session.state.Host;

/** Gives each piece of work a session of its own, which reaches no other machine and none of the protocol's streams. */
final class Sessions implements AutoCloseable {
    /** Something to find out about a document. */
    interface Work<T> {
        T run(Session session, ScriptRequest script, Document document);
    }

    /** With two, a completion need not wait for the problems of the same keystroke. */
    private final ExecutorService threads = Executors.newFixedThreadPool(2);

    private final Host host;
    private final Settings settings;
    private final List<String> parameters;
    private final List<String> parameterFiles;
    private final JarFolders jars;
    private volatile List<Path> folders = List.of();

    Sessions(Host host, Settings settings, List<String> parameters, List<String> parameterFiles, JarFolders jars) {
        this.host = host;
        this.jars = jars;
        this.settings = settings.with(Setting.MODE.key(), "local");
        this.parameters = parameters;
        this.parameterFiles = parameterFiles.stream()
                .map(file -> host.folder().resolve(file).toString())
                .toList();
    }

    /** A script in one of the editor's project folders is analysed as if it were started there. */
    void useFolders(List<Path> projects) {
        folders = projects;
    }

    /**
     * Cancelling the result stops the work at its next statement.
     *
     * @param open these texts count in place of their files
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
    <T> CompletableFuture<T> start(Document document, List<Document> open, Work<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        return result.completeAsync(
                () -> {
                    Path file = document.path();
                    Path folder = folders.stream()
                            .filter(each -> file != null && file.startsWith(each))
                            .findFirst()
                            .orElse(host.folder());
                    String name = file == null
                            ? "untitled"
                            : (file.startsWith(folder) ? folder.relativize(file) : file).toString();
                    try (Session session = open(folder, open)) {
                        result.whenComplete((answer, failure) -> session.cancel());
                        return work.run(
                                session,
                                ScriptRequest.ofText(
                                        new Source(name, document.lines().text()), parameters, parameterFiles),
                                document);
                    }
                },
                threads);
    }

    private Session open(Path folder, List<Document> open) {
        Session session = new Session(Host.silent(folder, host.environment()), settings, error -> {});
        session.context().fileSystems().restrict(FileSystems.Access.READ_LOCAL);
        session.newDriver().registrations().fallBackOn(jars);
        Map<String, String> texts = new HashMap<>();
        open.stream()
                .filter(each -> each.path() != null)
                .forEach(each ->
                        texts.put(String.valueOf(each.path()), each.lines().text()));
        session.scripts().prefer(texts);
        return session;
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
