package trotter.lsp;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;
import trotter.session.completion.Completer;
import trotter.session.completion.Completion;

/** Answers the protocol's {@code textDocument} messages. They arrive in order on one thread, which must never wait. */
record DocumentRequests(OpenDocuments documents) implements TextDocumentService {
    @Override
    public void didOpen(DidOpenTextDocumentParams opened) {
        TextDocumentItem item = opened.getTextDocument();
        documents.update(Document.of(item.getUri(), item.getVersion(), item.getText()));
    }

    @Override
    public void didChange(DidChangeTextDocumentParams changed) {
        VersionedTextDocumentIdentifier item = changed.getTextDocument();
        changed.getContentChanges()
                .forEach(whole -> documents.update(Document.of(item.getUri(), item.getVersion(), whole.getText())));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams closed) {
        documents.close(closed.getTextDocument().getUri());
    }

    /** A save is the moment to notice what else has changed on disk. */
    @Override
    public void didSave(DidSaveTextDocumentParams saved) {
        documents.analyseAll();
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams request) {
        return documents.ask(
                request.getTextDocument(),
                script -> new Problems(script)
                        .fixes(request.getRange()).stream()
                                .map(Either::<Command, CodeAction>forRight)
                                .toList());
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams request) {
        return documents.ask(
                request.getTextDocument(),
                script -> Hovers.at(script, request.getPosition()).orElse(null));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams request) {
        return documents.ask(
                request.getTextDocument(),
                script -> Either.forLeft(script.at(request.getPosition()).stream()
                        .limit(1)
                        .flatMap(name -> Stream.ofNullable(name.symbol().place()))
                        .flatMap(place -> script.location(place).stream())
                        .toList()));
    }

    @Override
    public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
            DocumentSymbolParams request) {
        return documents.ask(
                request.getTextDocument(),
                script -> Outline.of(script).stream()
                        .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                        .toList());
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams request) {
        return documents.inSession(request.getTextDocument(), (session, script, document) -> {
            int cursor = document.lines().offset(request.getPosition());
            Completer completer = new Completer(session, script, cursor);
            Range word = document.lines().range(cursor - completer.word().length(), cursor);
            // The list is called incomplete, since another letter may bring in other kinds of name.
            return Either.forRight(new CompletionList(
                    true,
                    completer.completions().stream()
                            .map(each -> item(each, word))
                            .toList()));
        });
    }

    private static CompletionItem item(Completion completion, Range word) {
        CompletionItem item = new CompletionItem(completion.text());
        item.setTextEdit(Either.forLeft(new TextEdit(word, completion.text())));
        item.setDetail(completion.detail());
        item.setKind(
                switch (completion.category()) {
                    case KEYWORD -> CompletionItemKind.Keyword;
                    case ALIAS -> CompletionItemKind.Variable;
                    case FIELD -> CompletionItemKind.Field;
                    case FUNCTION -> CompletionItemKind.Function;
                    case PARAMETER -> CompletionItemKind.Constant;
                    case SETTING -> CompletionItemKind.Property;
                    case PATH -> CompletionItemKind.File;
                });
        return item;
    }
}
