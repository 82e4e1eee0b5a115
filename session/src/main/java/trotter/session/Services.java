package trotter.session;

import java.util.function.BiFunction;
import trotter.compat.storage.UserStreaming;
import trotter.engine.job.Backend;
import trotter.formats.Connectors;
import trotter.formats.stream.StreamCommands;
import trotter.language.catalog.Catalog;
import trotter.language.parser.Syntax;
import trotter.session.batch.JobServices;
import trotter.session.register.Registrations;
import trotter.session.script.ParameterUses;
import trotter.session.script.ScriptFiles;
import trotter.session.script.SessionCatalog;
import trotter.session.state.SessionContext;

/** The objects that last as long as a session, and that all its scripts share. */
record Services(
        SessionContext context,

        JobServices jobs,
        ScriptFiles scripts,
        ParameterUses parameters,
        Registrations registrations) {
    static Services of(SessionContext context, BiFunction<SessionContext, Registrations, Backend> backends) {
        Registrations functions = new Registrations(context);
        context.findClassesWith(
                () -> functions.code().planning(context.settings()).loader());
        Connectors connectors = new Connectors(
                Syntax::schema, context.fileSystems(), context.streams(), functions::connector, functions::hasClass);
        StreamCommands streamCommands = new StreamCommands(
                context.host().processEnvironment(),
                context.fileSystems(),
                () -> context.mode().usesCluster()
                        ? context.folder()
                        : context.host().folder().toString(),
                spec -> new UserStreaming(functions.code(), spec, context.settings()));

        return new Services(
                context,
                new JobServices(context, connectors, streamCommands, functions, backends.apply(context, functions)),
                new ScriptFiles(context, functions::jarsAfter),
                new ParameterUses(context),
                functions);
    }

    Catalog catalog() {
        return new SessionCatalog(jobs, (loader, location, declared, settings) -> {});
    }
}
