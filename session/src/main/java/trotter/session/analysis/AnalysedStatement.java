package trotter.session.analysis;

import java.util.List;
import java.util.Map;
import trotter.language.plan.Plan;
import trotter.language.plan.Sink;
import trotter.language.setting.Settings;
import trotter.language.syntax.Statement;
import trotter.language.type.Schema;

/**
 * What analysis made of one statement, after its macros were expanded.
 *
 * @param namespace the same object for all statements that share their aliases; a script that {@code exec} runs has its own
 * @param schemas those of the aliases that it defines, perhaps unresolved in whole or in part
 * @param plans those of the same aliases, less any that an error left without one
 * @param sinks the output of a STORE, ASSERT, DUMP or the like, unless there is an error in or behind it
 * @param resolved false if it uses an unresolved type or relation, so that its plans hold guessed types
 * @param settings as they are after the statement
 * @param folder the working folder on this machine, after the statement
 */
public record AnalysedStatement(
        Statement statement,
        Object namespace,
        Map<String, Schema> schemas,
        Map<String, Plan> plans,
        List<Sink> sinks,
        boolean resolved,

        Settings settings,
        String folder) {}
