package trotter.session.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import trotter.compat.code.UserCodeErrors;
import trotter.engine.builtin.Builtins;
import trotter.formats.BuiltinFormat;
import trotter.formats.connector.Output;
import trotter.formats.file.InputFiles;
import trotter.language.catalog.Binding;
import trotter.language.catalog.Catalog;
import trotter.language.catalog.FunctionSpec;
import trotter.language.catalog.Location;
import trotter.language.parameter.Placeholders;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Caster;
import trotter.language.type.Schema;
import trotter.session.state.SessionContext;

/** Answers with the unresolved type or schema for a function, loader or input that may exist where the script really runs. */
public final class OfflineCatalog implements Catalog {
    /** Replaces a location on another machine, so that a user's loader or storer does not connect to it. */
    private static final String ELSEWHERE = "/elsewhere/data";

    private final Catalog real;
    private final SessionContext context;
    private final Consumer<Diagnostic> unchecked;
    private final Set<String> missingClasses = new HashSet<>();
    private final UnloadedJars unloaded = new UnloadedJars();
    private boolean lacksCode;

    /** @param unchecked is told once of each class that is missing */
    public OfflineCatalog(Catalog real, SessionContext context, Consumer<Diagnostic> unchecked) {
        this.real = real;
        this.context = context;
        this.unchecked = unchecked;
    }

    /** Tells that a jar or script was not read, so that any unknown function may be defined in it. */
    public void noteUnreadCode() {
        lacksCode = true;
    }

    /** Tells of jars that are here and must not be loaded, so that their classes are not reported as missing. */
    public void noteUnloaded(List<Path> jars) {
        noteUnreadCode();
        unloaded.add(jars);
    }

    @Override
    public Binding function(FunctionSpec spec, Schema arguments) {
        if (lacksCode && new Builtins().isAddition(spec.name())) {
            return Binding.unresolved(spec, arguments);
        }
        try {
            return real.function(spec, arguments);
        } catch (ScriptException error) {
            rethrowUnlessMissing(spec, error);
            return Binding.unresolved(spec, arguments);
        }
    }

    @Override
    public Input load(FunctionSpec loader, String location, Schema declared) {
        Location written = new Location(location, context.folder());
        if (mayBeUsers(loader)) {
            return new Input(written, declared.known() ? declared : Schema.UNRESOLVED, true);
        }
        boolean readable = true;
        Input input = new Input(written, declared, true);
        try {
            input = real.load(loader, isLocal(location) ? location : ELSEWHERE, declared);
        } catch (ScriptException error) {
            if (error.diagnostics().get(0).cause() != Diagnostic.Cause.ABSENT_FILE || error.getCause() != null) {
                rethrowUnlessMissing(loader, error);
            }
            readable = false;
        }
        return new Input(
                written,
                input.schema().known() || (readable && exists(written)) ? input.schema() : Schema.UNRESOLVED,
                input.wholeKeys(),
                input.warnings());
    }

    @Override
    public Output store(FunctionSpec storer, String location, Schema schema, List<Integer> partitionBy) {
        List<Diagnostic> warnings = List.of();
        try {
            warnings = mayBeUsers(storer)
                    ? warnings
                    : real.store(storer, isLocal(location) ? location : ELSEWHERE, schema, partitionBy)
                            .warnings();
        } catch (ScriptException error) {
            rethrowUnlessMissing(storer, error);
        }
        return new Output(new Location(location, context.folder()), warnings);
    }

    /** Whether a jar that was not read may have a class that hides this built-in format. */
    private boolean mayBeUsers(FunctionSpec format) {
        return lacksCode && BuiltinFormat.isAddition(format.name());
    }

    /** The two formats are looked up one at a time, to learn which is missing. */
    @Override
    public Caster command(FunctionSpec input, FunctionSpec output) {
        FunctionSpec standard = new FunctionSpec("PigStreaming");
        FunctionSpec current = input;
        try {
            real.command(input, standard);
            current = output;
            return real.command(standard, output);
        } catch (ScriptException error) {
            rethrowUnlessMissing(current, error);
            return Caster.TEXT;
        }
    }

    @Override
    public Settings settings() {
        return real.settings();
    }

    private void rethrowUnlessMissing(FunctionSpec spec, ScriptException thrown) {
        Diagnostic error = thrown.diagnostics().get(0);
        boolean missing = switch (error.cause()) {
            case UNSUPPORTED, UNCHECKED -> false;
            case UNKNOWN_NAME -> mayExist(spec.name(), error);
            case ABSENT_FILE -> noteMissing(spec.name(), error);
            case UNKNOWN_FIELD, OTHER ->
                spec.arguments().stream().anyMatch(Placeholders::occurIn)
                        || (spec.name().contains("InvokeFor") && mayExist("", error))
                        || (isFromUsersIo(thrown) && noteMissing(spec.name(), error));
        };
        if (!missing) {
            throw thrown;
        }
    }

    /** Whether an unknown name may be that of code which is not here. The error has a label if a known name is close to it. */
    private boolean mayExist(String name, Diagnostic error) {
        String library = name.contains(".") && error.label() == null ? UserCodeErrors.libraryOf(name) : null;
        if ((library != null || error.label() != null) && unloaded.hasClass(name)) {
            return true;
        } else if (library != null) {
            return noteMissing(library, error.withLabel("get " + library));
        }
        if (Placeholders.occurIn(name) || (lacksCode && error.label() == null)) {
            return true;
        }
        // Jars also come from the command line, a scheduler or the cluster's class path.
        boolean likeClass = name.contains(".")
                && !name.startsWith("org.apache.pig.builtin.")
                && (error.label() == null || name.startsWith("org.apache.pig."));
        return (lacksCode || likeClass) && noteMissing(name, error);
    }

    /** Returns true, so that it can end a condition. */
    private boolean noteMissing(String name, Diagnostic error) {
        if (missingClasses.add(name)) {
            unchecked.accept(Diagnostic.unchecked(
                            error.message() + ", so its use is not checked",
                            null,
                            "check it where its jars and files are; -Dpig.additional.jars=JARS adds jars")
                    .withLabelOf(error));
        }
        return true;
    }

    /** A user's code may fail for want of a file or a server that only the real machine has. */
    private static boolean isFromUsersIo(ScriptException error) {
        for (Throwable cause = error.getCause(); cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException && !cause.getClass().getName().startsWith("org.apache.pig.")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isLocal(String location) {
        return !location.contains(":/") || !location.matches("(?is)(.*,\\s*)?(?!file:)[a-z][a-z0-9+.-]*:/.*");
    }

    private boolean exists(Location location) {
        try {
            return isLocal(location.written()) && new InputFiles(location, context.fileSystems()).first(false) != null;
        } catch (ScriptException unreadable) {
            return false;
        }
    }
}
