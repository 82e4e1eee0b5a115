package trotter.lsp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;
import trotter.session.Session;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.ScriptAnalysis;

/** The texts that the editor has open, each with its latest analysis. It publishes the problems of no other version. */
final class OpenDocuments {
    /** The analysis is ready before the linter runs, since no request needs that. Cancelling the work stops both. */
    private record Analysed(Document document, CompletableFuture<DocumentAnalysis> analysis, Future<?> work) {
        /** Until an analysis is done, it may read any file. */
        boolean mayRead(@Nullable Path file) {
            return file != null
                    && (!analysis.isDone()
                            || analysis.isCompletedExceptionally()
                            || analysis.join().filesRead().contains(file.toString()));
        }
    }

    private final Sessions sessions;
    private final Map<String, Analysed> open = new LinkedHashMap<>();
    private Future<?> latestWork = CompletableFuture.completedFuture(null);
    private Consumer<PublishDiagnosticsParams> publisher = problems -> {};

    OpenDocuments(Sessions sessions) {
        this.sessions = sessions;
    }

    synchronized void publishTo(LanguageClient client) {
        publisher = client::publishDiagnostics;
    }

    /** Takes a new text, and analyses it and the scripts that import it. */
    synchronized void update(Document document) {
        Analysed old = open.get(document.uri());
        List<Document> texts = texts();
        if (old != null) {
            texts.remove(old.document());
        }
        texts.add(document);
        analyse(document, texts);
        // A file that has just been opened may be an import that was missing.
        analyseOthers(other -> other.document() != document && (old == null || other.mayRead(document.path())));
    }

    synchronized void close(String uri) {
        Analysed closed = open.remove(uri);
        if (closed != null) {
            cancel(closed);
            publisher.accept(new PublishDiagnosticsParams(uri, List.of()));
            analyseOthers(other -> other.mayRead(closed.document().path()));
        }
    }

    synchronized void analyseAll() {
        analyseOthers(other -> true);
    }

    synchronized void forgetAll() {
        open.values().forEach(OpenDocuments::cancel);
        open.clear();
    }

    /** If the text changes first, the answer is an error that says so. */
    synchronized <T extends @Nullable Object> CompletableFuture<T> ask(
            TextDocumentIdentifier name, Function<DocumentAnalysis, T> question) {
        return find(name).analysis().handle((known, failure) -> {
            if (failure instanceof CancellationException) {
                throw refusal(ResponseErrorCode.ContentModified, "the text has changed");
            } else if (failure != null) {
                throw new CompletionException(failure);
            }
            return question.apply(known);
        });
    }

    /** It cancels the work of the previous call, so that quick typing builds up no queue. */
    synchronized <T> CompletableFuture<T> inSession(TextDocumentIdentifier name, Sessions.Work<T> work) {
        Document document = find(name).document();
        latestWork.cancel(true);
        CompletableFuture<T> result = sessions.start(document, texts(), work);
        latestWork = result;
        return result;
    }

    private void analyseOthers(Predicate<Analysed> affected) {
        List<Document> texts = texts();
        open.values().stream().filter(affected).toList().forEach(other -> analyse(other.document(), texts));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is passed on.
    private void analyse(Document document, List<Document> texts) {
        cancel(open.get(document.uri()));
        CompletableFuture<DocumentAnalysis> analysed = new CompletableFuture<>();
        CompletableFuture<Boolean> work = sessions.start(document, texts, (session, script, same) -> {
            ScriptAnalysis analysis = session.analyse(script, AnalysisPolicy.UNTRUSTED);
            session.context().cancellation().throwIfRequested();
            DocumentAnalysis known = DocumentAnalysis.of(analysis, session, script, document, texts);
            analysed.complete(known);
            publish(
                    session,
                    new PublishDiagnosticsParams(
                            document.uri(), new Problems(known).diagnostics(analysis, session), document.version()));
            return true;
        });
        work.exceptionally(analysed::completeExceptionally);
        open.put(document.uri(), new Analysed(document, analysed, work));
    }

    /** A session is cancelled under this lock when its text changes or closes, so nothing stale is published. */
    private synchronized void publish(Session session, PublishDiagnosticsParams problems) {
        session.context().cancellation().throwIfRequested();
        publisher.accept(problems);
    }

    private static void cancel(@Nullable Analysed stale) {
        if (stale != null) {
            stale.work().cancel(true);
        }
    }

    private List<Document> texts() {
        return open.values().stream().map(Analysed::document).collect(Collectors.toCollection(ArrayList::new));
    }

    private Analysed find(TextDocumentIdentifier name) {
        Analysed found = open.get(name.getUri());
        if (found == null) {
            throw refusal(ResponseErrorCode.InvalidRequest, name.getUri() + " is not open");
        }
        return found;
    }

    private static ResponseErrorException refusal(ResponseErrorCode code, String reason) {
        return new ResponseErrorException(new ResponseError(code, reason, null));
    }
}
