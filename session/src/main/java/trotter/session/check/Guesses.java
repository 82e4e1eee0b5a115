package trotter.session.check;

import java.io.IOException;
import java.util.Set;
import trotter.formats.file.InputFiles;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.parameter.Placeholders;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.session.state.SessionContext;

/** Answers for the functions, formats and inputs that are not on this machine, so that analysis can go on. */
final class Guesses implements Catalog {
    /** Hears of each guess. */
    interface Listener {
        /** Whether a name that is not known may be that of code which could not be read. */
        boolean mayExist(String name, Diagnostic mistake);

        void guessedResult();

        /** A LOAD has no schema here, and may have one where its input is. */
        void guessedSchema();
    }

    /** Stands for a location on another machine, to which users' code would connect. */
    private static final String ELSEWHERE = "/elsewhere/data";

    private final Catalog real;
    private final SessionContext context;
    private final Listener listener;

    Guesses(Catalog real, SessionContext context, Listener listener) {
        this.real = real;
        this.context = context;
        this.listener = listener;
    }

    @Override
    public Binding function(FunctionSpec spec, Schema arguments) {
        try {
            return real.function(spec, arguments);
        } catch (ScriptException failure) {
            requireExcuse(spec, failure);
            listener.guessedResult();
            return new Binding(spec, "", arguments.fields(), new Field(null, ByteArrayType.TEXT), Set.of());
        }
    }

    @Override
    public Input load(FunctionSpec loader, String location, Schema declared) {
        boolean here = isHere(location);
        Input input = new Input(new Location(location, context.folder()), declared, true);
        try {
            input = real.load(loader, isLocal(location) ? location : ELSEWHERE, declared);
        } catch (ScriptException failure) {
            if (failure.diagnostics().get(0).cause() != Diagnostic.Cause.ABSENT_FILE || failure.getCause() != null) {
                requireExcuse(loader, failure);
            }
            here = false;
        }
        if (!here && !input.schema().known()) {
            listener.guessedSchema();
        }
        return new Input(new Location(location, context.folder()), input.schema(), input.wholeKeys());
    }

    @Override
    public Location store(FunctionSpec storer, String location, Schema schema) {
        try {
            real.store(storer, isLocal(location) ? location : ELSEWHERE, schema);
        } catch (ScriptException failure) {
            requireExcuse(storer, failure);
        }
        return new Location(location, context.folder());
    }

    @Override
    public Caster command(FunctionSpec input, FunctionSpec output) {
        try {
            return real.command(input, output);
        } catch (ScriptException failure) {
            requireExcuse(failure.diagnostics().get(0).message().contains(input.name()) ? input : output, failure);
            return Caster.TEXT;
        }
    }

    @Override
    public Settings settings() {
        return real.settings();
    }

    private void requireExcuse(FunctionSpec spec, ScriptException failure) {
        Diagnostic mistake = failure.diagnostics().get(0);
        boolean excused = switch (mistake.cause()) {
            case UNSUPPORTED -> false;
            case UNKNOWN_NAME, ABSENT_FILE -> listener.mayExist(spec.name(), mistake);
            case UNKNOWN_FIELD, OTHER ->
                spec.arguments().stream().anyMatch(Placeholders::occurIn)
                        || (spec.name().contains("InvokeFor")
                                && listener.mayExist("", mistake.because(Diagnostic.Cause.UNKNOWN_NAME)))
                        || (isFromUsersCode(failure)
                                && listener.mayExist(spec.name(), mistake.because(Diagnostic.Cause.ABSENT_FILE)));
        };
        if (!excused) {
            throw failure;
        }
    }

    /** Users' code may fail for want of a file or a server that only the real machine has. */
    private static boolean isFromUsersCode(ScriptException failure) {
        for (Throwable cause = failure.getCause(); cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException && !cause.getClass().getName().startsWith("org.apache.pig.")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isLocal(String location) {
        return !location.matches("(?is)(.*,\\s*)?(?!file:)[a-z][a-z0-9+.-]*:/.*");
    }

    private boolean isHere(String location) {
        try {
            return isLocal(location)
                    && new InputFiles(new Location(location, context.folder()), context.fileSystems()).first(false)
                            != null;
        } catch (ScriptException unreadable) {
            return false;
        }
    }
}
