package trotter.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import trotter.language.setting.Settings;
import trotter.session.register.JarFolders;
import trotter.session.state.Host;

/** A client that talks to a server in this JVM through pipes. A {@code ¦} in a text marks the cursor. */
final class FakeEditor implements LanguageClient, AutoCloseable {
    final LanguageServer server;
    final TextDocumentService documents;
    final CompletableFuture<Integer> served;

    private final Path folder;
    private final Pipe requests = Pipe.open();
    private final Pipe answers = Pipe.open();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<PublishDiagnosticsParams> published = new ArrayList<>();
    private int version;
    private String uri = "";
    private String text = "";
    private Position cursor = new Position(0, 0);

    FakeEditor(Path folder, JarFolders jars, String... parameters) throws IOException {
        this.folder = folder;
        Host host = new Host(
                folder.getParent(),
                Map.of("HOME", folder.toString(), "PATH", System.getenv("PATH")),
                Map.of(),
                Channels.newInputStream(requests.source()),
                Channels.newOutputStream(answers.sink()),
                OutputStream.nullOutputStream());
        served = CompletableFuture.supplyAsync(
                () -> PigLanguageServer.serve(host, Settings.DEFAULTS, List.of(parameters), List.of(), jars), threads);
        Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                this,
                Channels.newInputStream(answers.source()),
                Channels.newOutputStream(requests.sink()),
                threads,
                consumer -> consumer);
        assertThat(launcher.startListening()).isNotDone();
        server = launcher.getRemoteProxy();
        documents = server.getTextDocumentService();
        InitializeParams hello = new InitializeParams();
        hello.setCapabilities(new ClientCapabilities());
        hello.setWorkspaceFolders(List.of(new WorkspaceFolder(folder.toUri().toString(), "project")));
        server.initialize(hello).join();
    }

    String uri(String name) {
        return name.contains(":") ? name : folder.resolve(name).toUri().toString();
    }

    FakeEditor open(String marked) {
        return open("script.pig", marked);
    }

    FakeEditor open(String name, String marked) {
        uri = uri(name);
        documents.didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "pig", take(marked), text)));
        return this;
    }

    FakeEditor type(String marked) {
        documents.didChange(new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(uri, take(marked)),
                List.of(new TextDocumentContentChangeEvent(text))));
        return this;
    }

    private int take(String marked) {
        text = marked.replace("¦", "");
        String[] before = marked.substring(0, Math.max(0, marked.indexOf('¦'))).split("\r\n|\r|\n", -1);
        cursor = new Position(before.length - 1, before[before.length - 1].length());
        return ++version;
    }

    TextDocumentIdentifier current() {
        return new TextDocumentIdentifier(uri);
    }

    /** Those of the text that was opened or typed last. */
    List<Diagnostic> diagnostics() {
        return await(each -> Objects.equals(each.getVersion(), version)).getDiagnostics();
    }

    /** The errors and warnings, each as its place and the first line of its message. */
    List<String> problems() {
        return diagnostics().stream()
                .filter(each -> each.getSeverity().getValue() <= DiagnosticSeverity.Warning.getValue())
                .map(each -> shown(each.getRange()) + " "
                        + each.getMessage().lines().findFirst().orElseThrow())
                .toList();
    }

    static String shown(Range range) {
        return "%d:%d-%d:%d"
                .formatted(
                        range.getStart().getLine(),
                        range.getStart().getCharacter(),
                        range.getEnd().getLine(),
                        range.getEnd().getCharacter());
    }

    synchronized PublishDiagnosticsParams await(Predicate<PublishDiagnosticsParams> wanted) {
        try {
            while (published.stream().noneMatch(wanted)) {
                wait();
            }
            return published.stream().filter(wanted).findFirst().orElseThrow();
        } catch (InterruptedException timedOut) {
            throw new AssertionError("only these were published: " + published, timedOut);
        }
    }

    /** Returns all that has been published, and forgets it. */
    synchronized List<PublishDiagnosticsParams> takePublished() {
        List<PublishDiagnosticsParams> all = List.copyOf(published);
        published.clear();
        return all;
    }

    String hover() {
        Hover hover = documents.hover(new HoverParams(current(), cursor)).join();
        return hover == null ? "" : hover.getContents().getRight().getValue();
    }

    /** Each as the file's name and the place in it. */
    List<String> definitions() {
        return documents.definition(new DefinitionParams(current(), cursor)).join().getLeft().stream()
                .map(at -> at.getUri().replace(folder.toUri().toString(), "") + " " + shown(at.getRange()))
                .toList();
    }

    List<CompletionItem> completions() {
        return documents
                .completion(new CompletionParams(current(), cursor))
                .join()
                .getRight()
                .getItems();
    }

    /** The text after each fix that is offered on the cursor's line. */
    List<String> fixed() {
        LineIndex lines = new LineIndex(text, 0);
        return documents
                .codeAction(
                        new CodeActionParams(current(), new Range(cursor, cursor), new CodeActionContext(List.of())))
                .join()
                .stream()
                .map(action -> action.getRight().getEdit().getChanges().get(uri).get(0))
                .map(edit -> text.substring(0, lines.offset(edit.getRange().getStart()))
                        + edit.getNewText()
                        + text.substring(lines.offset(edit.getRange().getEnd())))
                .toList();
    }

    @Override
    public synchronized void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
        published.add(diagnostics);
        notifyAll();
    }

    @Override
    public void telemetryEvent(Object event) {}

    @Override
    public void showMessage(MessageParams message) {}

    @Override
    public void logMessage(MessageParams message) {}

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        throw new UnsupportedOperationException();
    }

    /** Goes away without a word. */
    @Override
    public void close() throws IOException {
        requests.sink().close();
        served.join();
        answers.sink().close();
        threads.shutdown();
    }
}
