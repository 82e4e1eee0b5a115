package trotter.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.compat.python.PythonFiles;
import trotter.language.parameter.Parameters;
import trotter.language.parameter.Placeholders;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Statement;
import trotter.session.analysis.AnalysisPolicy;
import trotter.session.analysis.OfflineCatalog;
import trotter.session.analysis.UntrustedCatalog;
import trotter.session.outcome.ExitCode;

/**
 * Analyses a script whose parameters, jars, imports or inputs may be missing. It reports each as unchecked, leaves what
 * depends on it unresolved, and goes on.
 */
final class OfflineAnalyser extends ScriptAnalyser {
    /** What a script shares with the scripts that it calls. */
    private static final class Shared {
        final AnalysisPolicy policy;
        final OfflineCatalog catalog;

        /** The statement that is being analysed. */
        @Nullable
        Statement statement;

        /** The note about the first file that was not read and may define macros. */
        @Nullable
        Diagnostic unreadMacros;

        Shared(Services services, AnalysisPolicy policy) {
            this.policy = policy;
            catalog = new OfflineCatalog(
                    policy == AnalysisPolicy.UNTRUSTED
                            ? new UntrustedCatalog(
                                    services.catalog(),
                                    services.jobs().connectors(),
                                    services.registrations(),
                                    services.context())
                            : services.catalog(),
                    services.context(),
                    note -> services.context()
                            .observer()
                            .warned(note.orAt(Objects.requireNonNull(statement).span())));
        }
    }

    private final Shared shared;
    private final Placeholders placeholders;

    static ScriptAnalyser of(Services services, Parameters parameters, RunStatus status, AnalysisPolicy policy) {
        Shared shared = new Shared(services, policy);
        return new OfflineAnalyser(
                services, new Namespace(services, shared.catalog, parameters.with(new Placeholders())), status, shared);
    }

    private OfflineAnalyser(Services services, Namespace namespace, RunStatus status, Shared shared) {
        super(services, namespace, status);
        this.shared = shared;
        placeholders = namespace.reader.parameters().placeholders();
    }

    private OfflineAnalyser(OfflineAnalyser caller, Namespace namespace) {
        super(caller, namespace, caller.status);
        shared = caller.shared;
        placeholders = caller.placeholders;
    }

    @Override
    OfflineAnalyser callee(boolean isolated, Parameters parameters) {
        return new OfflineAnalyser(this, isolated ? new Namespace(services, shared.catalog, parameters) : namespace);
    }

    @Override
    void process(Statement statement) {
        Statement caller = shared.statement;
        shared.statement = statement;
        if (shared.policy == AnalysisPolicy.UNTRUSTED
                && !services.registrations().additionalJars().isEmpty()) {
            shared.catalog.noteUnreadCode();
        }
        super.process(statement);
        shared.statement = caller;
    }

    @Override
    void register(Statement.Register statement) {
        Name language = statement.language();
        try {
            if (language != null) {
                shared.catalog.noteUnreadCode();
                PythonFiles.engine(language.text(), language.span());
            } else if (shared.policy == AnalysisPolicy.UNTRUSTED) {
                shared.catalog.noteUnloaded(
                        services.registrations().localFiles(statement.path().text()));
            } else {
                super.register(statement);
                return;
            }
            warn(Diagnostic.unchecked(
                    "calls of these functions are not checked, since that would run the file",
                    statement.path().span(),
                    "pig -check on this script alone runs it"));
        } catch (ScriptException thrown) {
            ScriptException error = thrown.orAt(statement.path().span());
            if (error.diagnostics().get(0).cause() != Diagnostic.Cause.ABSENT_FILE) {
                throw error;
            }
            warn(missingFile(error.diagnostics().get(0)));
        }
    }

    /** The text may be right where its import is there and its parameters have values. It then gives a note, not an error. */
    @Override
    void defineInvalid(Statement.Invalid statement) {
        Diagnostic error = statement.diagnostic();
        Span place = Objects.requireNonNullElse(error.span(), statement.span());
        Span parameter = placeholders.firstUnquoted(statement.span());
        if (error.cause() == Diagnostic.Cause.ABSENT_FILE) {
            error = missingScript(error.orAt(place));
        } else if (error.cause() == Diagnostic.Cause.UNKNOWN_NAME && shared.unreadMacros != null) {
            error = shared.unreadMacros;
        } else if (placeholderAt(error.orAt(place)) != null) {
            error = placeholders.unchecked(place);
        } else if (error.cause() != Diagnostic.Cause.UNSUPPORTED
                && parameter != null
                && parameter.start() <= place.start()) {
            error = placeholders.unchecked(parameter);
        }
        if (parameter != null && statement.aliases().isEmpty()) {
            namespace.analyser.noteUnread(statement.span());
        }
        super.defineInvalid(new Statement.Invalid(error, statement.kind(), statement.aliases(), statement.span()));
    }

    /** The file of a {@code run} or {@code exec} may be missing too, or take a value that is. */
    @Override
    void abort(ScriptException thrown, ExitCode code) {
        Diagnostic error = thrown.diagnostics().get(0);
        Span placeholder = placeholderAt(error);
        if (error.cause() == Diagnostic.Cause.ABSENT_FILE) {
            warn(missingScript(error));
        } else if (placeholder != null) {
            warn(placeholders.unchecked(placeholder));
        } else {
            super.abort(thrown, code);
        }
    }

    /**
     * The analyser throws its notes as it does errors, and they become warnings here. So does an error at a placeholder in a
     * command. The value of a SET and the folder of a {@code cd} may be missing without any note.
     */
    @Override
    void report(ScriptException thrown, ExitCode code) {
        List<Diagnostic> errors = new ArrayList<>();
        for (Diagnostic error : thrown.diagnostics()) {
            Span placeholder = placeholderAt(error);
            if (error.cause() == Diagnostic.Cause.UNCHECKED) {
                warn(error);
            } else if (shared.statement instanceof Statement.Command && error.cause() == Diagnostic.Cause.ABSENT_FILE) {
                return;
            } else if (placeholder == null) {
                errors.add(error);
            } else if (!(shared.statement instanceof Statement.SetProperty)) {
                warn(placeholders.unchecked(placeholder));
            }
        }
        if (!errors.isEmpty()) {
            super.report(new ScriptException(errors, thrown.getCause()), code);
        }
    }

    /** An error's place if a placeholder is there, so that the real value might not have the error. Otherwise null. */
    private @Nullable Span placeholderAt(Diagnostic error) {
        Span place = error.span();
        return place == null
                        || error.cause() == Diagnostic.Cause.UNSUPPORTED
                        || placeholders.within(place).isEmpty()
                ? null
                : place;
    }

    @Override
    boolean mayReadScripts() {
        return true;
    }

    @Override
    boolean toleratesUnusedErrors() {
        return true;
    }

    private Diagnostic missingScript(Diagnostic error) {
        Diagnostic note = missingFile(error);
        namespace.analyser.noteUnread(Objects.requireNonNull(note.span()));
        shared.unreadMacros = Objects.requireNonNullElse(shared.unreadMacros, note);
        return note;
    }

    private Diagnostic missingFile(Diagnostic error) {
        shared.catalog.noteUnreadCode();
        Span place = Objects.requireNonNull(error.span());
        return Diagnostic.unchecked(
                        place.text() + " is not on this machine, so what it defines is not checked",
                        place,
                        shared.statement instanceof Statement.Register
                                ? "give -jars a folder that holds it"
                                : "check this script where the file is")
                .withLabelOf(error);
    }
}
