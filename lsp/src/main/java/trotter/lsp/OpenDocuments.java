package trotter.lsp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;
import trotter.lint.Finding;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.ScriptAnalysis;

/** The texts that the editor has open, each with its latest analysis. It publishes the problems of no other version. */
final class OpenDocuments {
    /** The analysis is done first, so that most requests need not wait for the linter. Cancelling the problems stops both. */
    private record Analysed(
            Document document, CompletableFuture<DocumentAnalysis> analysis, CompletableFuture<Problems> problems) {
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
    /** The linter's latest findings in each document, which stand in for the next ones until those are ready. */
    private final Map<String, LintedText> linted = new HashMap<>();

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
            old.problems().cancel(true);
            texts.remove(old.document());
        }
        texts.add(document);
        analyse(document, texts);
        // A file that has just been opened may be an import that was missing.
        analyseOthers(other -> other.document() != document && (old == null || other.mayRead(document.path())));
    }

    synchronized void close(String uri) {
        Analysed closed = open.remove(uri);
        linted.remove(uri);
        if (closed != null) {
            closed.problems().cancel(true);
            publisher.accept(new PublishDiagnosticsParams(uri, List.of()));
            analyseOthers(other -> other.mayRead(closed.document().path()));
        }
    }

    synchronized void analyseAll() {
        analyseOthers(other -> true);
    }

    synchronized void forgetAll() {
        open.values().forEach(each -> each.problems().cancel(true));
        open.clear();
    }

    synchronized <T extends @Nullable Object> CompletableFuture<T> ask(
            TextDocumentIdentifier name, Function<DocumentAnalysis, T> question) {
        return answer(find(name).analysis(), question);
    }

    synchronized <T> CompletableFuture<T> askOfProblems(TextDocumentIdentifier name, Function<Problems, T> question) {
        return answer(find(name).problems(), question);
    }

    /** If the text changes first, the answer is an error that says so. */
    private static <K, T extends @Nullable Object> CompletableFuture<T> answer(
            CompletableFuture<K> knowledge, Function<K, T> question) {
        return knowledge.handle((known, failure) -> {
            if (failure instanceof CancellationException) {
                throw refusal(ResponseErrorCode.ContentModified, "the text has changed");
            } else if (failure != null) {
                throw new CompletionException(failure);
            }
            return question.apply(known);
        });
    }

    synchronized <T> CompletableFuture<T> inSession(TextDocumentIdentifier name, Sessions.Work<T> work) {
        return sessions.start(find(name).document(), texts(), work);
    }

    private void analyseOthers(Predicate<Analysed> affected) {
        List<Document> texts = texts();
        open.values().stream().filter(affected).toList().forEach(other -> analyse(other.document(), texts));
    }

    /** The linter takes longer than the analysis, so the errors are published before it runs. */
    @SuppressWarnings("FutureReturnValueIgnored") // A session turns its failures into problems.
    private void analyse(Document document, List<Document> texts) {
        CompletableFuture<DocumentAnalysis> analysed = new CompletableFuture<>();
        LintedText earlier = linted.getOrDefault(document.uri(), new LintedText(document.lines(), List.of()));
        CompletableFuture<Problems> problems = sessions.start(document, texts, (session, script, same) -> {
            ScriptAnalysis analysis = session.analyse(script, AnalysisPolicy.UNTRUSTED);
            session.context().cancellation().throwIfRequested();
            DocumentAnalysis names = DocumentAnalysis.of(analysis, session, script, document, texts);
            analysed.complete(names);

            List<Diagnostic> errors = new Problems(
                            names,
                            analysis.diagnostics().stream().map(Finding::of).toList())
                    .diagnostics();
            List<Diagnostic> early = Stream.concat(errors.stream(), earlier.movedTo(document.lines()).stream())
                    .toList();
            publish(document, analysed, early);
            session.context().cancellation().throwIfRequested();

            Problems all = Problems.of(analysis, session, names);
            List<Diagnostic> late = all.diagnostics();
            if (!late.equals(early)) {
                publish(document, analysed, late);
            }
            remember(
                    document,
                    late.stream()
                            .filter(Predicate.not(Set.copyOf(errors)::contains))
                            .toList());
            return all;
        });
        open.put(document.uri(), new Analysed(document, analysed, problems));
        problems.whenComplete((found, failure) -> {
            if (failure != null) {
                analysed.completeExceptionally(failure);
            }
        });
    }

    /** Does nothing if a later analysis has begun. */
    private synchronized void publish(
            Document document, CompletableFuture<DocumentAnalysis> analysis, List<Diagnostic> problems) {
        Analysed latest = open.get(document.uri());
        if (latest != null && latest.analysis() == analysis) {
            publisher.accept(new PublishDiagnosticsParams(document.uri(), problems, document.version()));
        }
    }

    private synchronized void remember(Document document, List<Diagnostic> findings) {
        if (open.containsKey(document.uri())) {
            linted.put(document.uri(), new LintedText(document.lines(), findings));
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
