package trotter.lsp;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import trotter.language.setting.Settings;
import trotter.session.register.JarFolders;
import trotter.session.state.Host;

/** {@code pig -lsp}: speaks the Language Server Protocol on the host's standard input and output. */
public final class PigLanguageServer implements LanguageServer, WorkspaceService {
    private final Sessions sessions;
    private final OpenDocuments documents;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile boolean shutDown;

    private PigLanguageServer(Sessions sessions) {
        this.sessions = sessions;
        documents = new OpenDocuments(sessions);
    }

    /**
     * Serves one editor, until it says {@code exit} or goes away.
     *
     * @param parameters each {@code name=value}, for every script
     * @return the exit code, which the protocol sets at 1 if the editor said {@code exit} without {@code shutdown}
     */
    public static int serve(
            Host host, Settings settings, List<String> parameters, List<String> parameterFiles, JarFolders jars) {
        ExecutorService reader = Executors.newSingleThreadExecutor();
        try (Sessions sessions = new Sessions(host, settings, parameters, parameterFiles, jars)) {
            PigLanguageServer server = new PigLanguageServer(sessions);
            Launcher<LanguageClient> launcher = new LSPLauncher.Builder<LanguageClient>()
                    .setLocalService(server)
                    .setRemoteInterface(LanguageClient.class)
                    .setInput(host.in())
                    .setOutput(host.out())
                    .setExecutorService(reader)
                    .setExceptionHandler(PigLanguageServer::refusal)
                    .create();
            server.documents.publishTo(launcher.getRemoteProxy());
            Future<Void> listening = launcher.startListening();
            // The thread is free again once the input has ended.
            reader.execute(() -> server.ended.complete(true));
            boolean orderly = server.ended.join();
            listening.cancel(true);
            server.documents.forgetAll();
            return orderly ? 0 : 1;
        } finally {
            reader.shutdownNow();
        }
    }

    /** LSP4J throws for a request of the protocol that the server does not offer, and would call that an internal error. */
    private static ResponseError refusal(Throwable failure) {
        return failure instanceof UnsupportedOperationException
                        || failure.getCause() instanceof UnsupportedOperationException
                ? new ResponseError(ResponseErrorCode.MethodNotFound, "the server does not offer this", null)
                : RemoteEndpoint.DEFAULT_EXCEPTION_HANDLER.apply(failure);
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams client) {
        sessions.useFolders(folders(client)
                .flatMap(uri -> Stream.ofNullable(Document.pathOf(uri)))
                .toList());
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Full);
        sync.setSave(true);
        ServerCapabilities offers = new ServerCapabilities();
        offers.setTextDocumentSync(sync);
        offers.setCodeActionProvider(true);
        offers.setHoverProvider(true);
        offers.setCompletionProvider(new CompletionOptions(false, List.of(".", "$")));
        offers.setDefinitionProvider(true);
        offers.setDocumentSymbolProvider(true);
        return CompletableFuture.completedFuture(new InitializeResult(offers, new ServerInfo("Trotter")));
    }

    @SuppressWarnings("deprecation") // Some editors name their project only by the older rootUri.
    private static Stream<String> folders(InitializeParams client) {
        return client.getWorkspaceFolders() == null
                ? Stream.ofNullable(client.getRootUri())
                : client.getWorkspaceFolders().stream().map(WorkspaceFolder::getUri);
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        shutDown = true;
        documents.forgetAll();
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        ended.complete(shutDown);
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return new DocumentRequests(documents);
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return this;
    }

    /** The server takes its settings from its command line. */
    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams change) {}

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams change) {
        documents.analyseAll();
    }

    /** The server writes no trace. */
    @Override
    public void setTrace(SetTraceParams level) {}
}
