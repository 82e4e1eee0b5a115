package trotter.session.command;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import trotter.engine.builtin.Builtins;
import trotter.formats.BuiltinFormat;
import trotter.formats.file.Place;
import trotter.language.analysis.Analyser;
import trotter.language.source.ScriptException;
import trotter.language.symbol.Symbols;
import trotter.language.type.Schema;
import trotter.session.state.SessionContext;

/** The aliases, functions, formats and paths that a prompt or an editor can complete. */
public record Vocabulary(SessionContext context, Analyser analyser, Set<String> parameters, Symbols symbols) {

    public Map<String, Schema> aliases() {
        return analyser.aliases();
    }

    public List<String> functions() {
        return withDefined(new Builtins().names());
    }

    /** Loaders and storers. */
    public List<String> formats() {
        return withDefined(BuiltinFormat.names());
    }

    public List<String> helpTopics() {
        return new HelpTopics().names();
    }

    /**
     * The paths that start with some text, each folder with a slash at its end.
     *
     * @param local whether a path without a scheme is on this machine in every mode
     */
    public List<String> paths(String start, boolean local) {
        String folder = start.substring(0, start.lastIndexOf('/') + 1);
        String name = start.substring(folder.length());
        try {
            String written = folder.isEmpty() ? "." : folder;
            Place place = local ? context.localPlace(written) : context.place(written);
            return place
                    .fileSystem()
                    .list(place.path(), each -> each.startsWith(name) && (!name.isEmpty() || !each.startsWith(".")))
                    .stream()
                    .map(entry -> folder + place.resolve(entry.path()).name() + (entry.folder() ? "/" : ""))
                    .toList();
        } catch (IOException | ScriptException unreadable) {
            return List.of();
        }
    }

    private List<String> withDefined(List<String> builtIn) {
        return Stream.concat(builtIn.stream(), analyser.definedFunctions().stream())
                .toList();
    }
}
