package trotter.formats.format;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Suggestions;

/**
 * The options that every built-in loader and storer takes. They may stand in any argument that starts with a dash.
 * One DEFINE can serve both LOAD and STORE, so each ignores the options of the other.
 *
 * @param overwrites {@code -overwrite true}
 * @param single {@code -single}: the output is one file, and not a folder
 * @param partitions true for {@code -partitions}, false for {@code -nopartitions}, and null for neither
 * @param others the arguments without these options, for the format itself
 */
public record CommonOptions(
        boolean overwrites, boolean single, @Nullable Boolean partitions, List<String> others) {
    public static CommonOptions of(List<String> arguments) {
        boolean overwrites = false;
        boolean single = false;
        Boolean partitions = null;
        List<String> others = new ArrayList<>();
        for (String argument : arguments) {
            List<String> words = List.of(argument.split(" ", -1));
            List<String> kept = new ArrayList<>();
            for (int i = 0; i < words.size(); i++) {
                String word = words.get(i);
                switch (argument.strip().startsWith("-") ? word.substring(word.startsWith("--") ? 1 : 0) : "") {
                    case "-single" -> single = true;
                    case "-partitions" -> partitions = true;
                    case "-nopartitions" -> partitions = false;
                    case "-overwrite" -> {
                        // As in Apache Pig's PigStorage, it does nothing unless the word true follows.
                        while (i + 1 < words.size() && !words.get(i + 1).startsWith("-")) {
                            overwrites |= words.get(++i).equalsIgnoreCase("true");
                        }
                    }
                    default -> kept.add(word);
                }
            }
            String rest = String.join(" ", kept);
            if (kept.size() == words.size() || !rest.isBlank()) {
                others.add(rest);
            }
        }
        return new CommonOptions(overwrites, single, partitions, others);
    }

    /** Makes a format from the other arguments. If it refuses them, a misspelling of these options is named as the cause. */
    public <F extends Format> F giveOthers(Function<List<String>, F> maker) {
        try {
            return maker.apply(others);
        } catch (ScriptException refusal) {
            throw explain(refusal);
        }
    }

    private ScriptException explain(ScriptException refusal) {
        List<String> names = List.of("-overwrite", "-single", "-partitions", "-nopartitions");
        for (String word : String.join(" ", others).split(" ", -1)) {
            String suggestion =
                    word.startsWith("-") ? Suggestions.nearest(word, names).orElse(null) : null;
            if (suggestion != null) {
                return Diagnostic.error("'" + word + "' is not an option", null)
                        .withSuggestion(word, suggestion)
                        .exception();
            }
        }
        return refusal;
    }
}
