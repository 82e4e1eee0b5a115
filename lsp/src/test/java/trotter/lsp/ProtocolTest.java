package trotter.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.junit.jupiter.api.Test;
import trotter.language.setting.Settings;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.outcome.ExitCode;
import trotter.session.register.JarFolders;
import trotter.session.state.Host;

class ProtocolTest extends EditorTestBase {
    private static final String LONG = PEOPLE + "people = FILTER people BY age > 1;\n".repeat(300);

    @Test
    void noResultOfAnOlderTextComesAfterANewerOne() {
        editor.open(LONG);
        List<CompletableFuture<Hover>> hovers = new ArrayList<>();
        for (int edit = 0; edit < 10; edit++) {
            editor.type("a" + edit + " = LOAD 'x' AS (n:int);\n" + LONG);
            hovers.add(editor.documents.hover(new HoverParams(editor.current(), new Position(0, 0))));
        }

        assertThat(editor.type("DUMP last;").problems()).containsExactly("0:5-0:9 no relation 'last'");
        for (int edit = 0; edit < hovers.size(); edit++) {
            assertThat(outcome(hovers.get(edit)))
                    .isIn("a" + edit + ": {\n  n: int\n}", ResponseErrorCode.ContentModified.getValue());
        }
        editor.server.shutdown().join();
        assertThat(editor.takePublished())
                .extracting(PublishDiagnosticsParams::getVersion)
                .isSorted();
    }

    @Test
    void aRequestThatIsNotOfferedIsNoInternalError() {
        editor.open(PEOPLE);

        assertThatThrownBy(
                        editor.documents.signatureHelp(new SignatureHelpParams(editor.current(), new Position(0, 0)))
                                ::join)
                .cause()
                .isInstanceOfSatisfying(
                        ResponseErrorException.class,
                        error -> assertThat(error.getResponseError().getCode())
                                .isEqualTo(ResponseErrorCode.MethodNotFound.getValue()));
    }

    @Test
    void aCancelledRequestLeavesTheAnalysisToOthers() {
        editor.open("¦" + LONG + "DUMP nobody;");
        editor.documents
                .hover(new HoverParams(editor.current(), new Position(0, 0)))
                .cancel(true);
        editor.documents
                .completion(new CompletionParams(editor.current(), new Position(300, 0)))
                .cancel(true);

        assertThat(editor.hover()).contains("age: int");
        assertThat(editor.problems()).hasSize(1);
    }

    @Test
    void newWorkCancelsTheEarlier() {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        try (Sessions sessions = sessions()) {
            OpenDocuments documents = new OpenDocuments(sessions);
            documents.update(Document.of("untitled:1", 1, PEOPLE));
            TextDocumentIdentifier name = new TextDocumentIdentifier("untitled:1");
            CompletableFuture<Boolean> earlier =
                    documents.inSession(name, (session, script, document) -> released.join());
            CompletableFuture<Boolean> later =
                    documents.inSession(name, (session, script, document) -> released.join());
            released.complete(true);
            assertThat(later.join()).isTrue();
            assertThat(earlier).isCancelled();
        }
    }

    @Test
    @SuppressWarnings("deprecation")
    void aProjectMayBeNamedByItsRootAlone() throws IOException {
        write("other/top.pig", "DUMP nobody;");
        InitializeParams hello = new InitializeParams();
        hello.setCapabilities(new ClientCapabilities());
        hello.setRootUri(editor.uri("other"));
        editor.server.initialize(hello).join();
        assertThat(editor.open("other/jobs/script.pig", "run top.pig").problems())
                .containsExactly("0:4-0:11 no relation 'nobody'");
    }

    private Sessions sessions() {
        return new Sessions(
                Host.silent(folder, Map.of("HOME", folder.toString())),
                Settings.DEFAULTS,
                List.of(),
                List.of(),
                new JarFolders(List.of()));
    }

    @Test
    void cancellingWorkStopsItsSession() {

        CompletableFuture<Boolean> started = new CompletableFuture<>();
        CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
        CompletableFuture<ExitCode> outcome = new CompletableFuture<>();
        try (Sessions sessions = sessions()) {
            CompletableFuture<Boolean> work =
                    sessions.start(Document.of("untitled:1", 1, LONG), List.of(), (session, script, document) -> {
                        started.complete(true);
                        cancelled.join();
                        return outcome.complete(session.analyse(script, AnalysisPolicy.UNTRUSTED)
                                .exitCode());
                    });
            started.join();
            cancelled.complete(work.cancel(true));

            assertThat(outcome.join()).isEqualTo(ExitCode.CANCELLED);
        }
    }

    @Test
    void aRequestOutsideTheOpenTextsIsAnswered() {
        editor.open(PEOPLE);

        assertThat(editor.documents
                        .hover(new HoverParams(editor.current(), new Position(99, 99)))
                        .join())
                .isNull();
        assertThat(outcome(editor.documents.hover(
                        new HoverParams(new TextDocumentIdentifier("file:///other.pig"), new Position(0, 0)))))
                .isEqualTo(ResponseErrorCode.InvalidRequest.getValue());
    }

    @Test
    void theServerEndsAtExit() {
        editor.server.shutdown().join();
        editor.server.exit();

        assertThat(editor.served.join()).isZero();
    }

    @Test
    void anExitWithoutShutdownIsAFailure() {
        editor.server.exit();

        assertThat(editor.served.join()).isOne();
    }

    @Test
    void theServerEndsWhenTheEditorGoesAway() throws IOException {
        editor.open(LONG).close();

        assertThat(editor.served.join()).isZero();
    }

    /** The text, or the error's code. */
    private static Object outcome(CompletableFuture<Hover> hover) {
        return hover.<Object>handle((answer, failure) -> failure instanceof ResponseErrorException error
                        ? error.getResponseError().getCode()
                        : answer.getContents().getRight().getValue())
                .join();
    }
}
