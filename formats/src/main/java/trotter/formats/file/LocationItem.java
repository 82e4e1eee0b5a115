package trotter.formats.file;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Suggestions;

/**
 * One part of the comma list that a LOAD's location is.
 *
 * @param plain the place that it names if it is not taken as a pattern
 * @param patterns absolute, and without braces
 */
record LocationItem(String written, Place plain, List<String> patterns) {
    /** The shortest start of the first pattern that is not there, or that ends in a wildcard. */
    Place firstMissing() {
        Place place = plain.at("/");
        for (String part : Place.names(patterns.get(0))) {
            String name = Glob.literal(part);
            place = place.resolve(name == null ? part : name);
            if (name == null || place.find() == null) {
                break;
            }
        }
        return place;
    }

    /**
     * The error for an item that matches nothing.
     *
     * @param skipped a list of the hidden names that were passed over, if any look like data
     */
    ScriptException missing(@Nullable String skipped) {
        boolean pattern = patterns.size() > 1 || Glob.literal(patterns.get(0)) == null;
        Diagnostic error = Diagnostic.error(
                        pattern ? "no file matches '" + written + "'" : "input '" + written + "' does not exist", null)
                .because(Diagnostic.Cause.ABSENT_FILE);
        if (HiddenNames.isHidden(plain.name())) {
            return error.withLabel("LOAD skips names that start with '.' or '_'")
                    .exception();
        }
        if (skipped != null) {
            error = error.withNote("LOAD skips " + skipped + ", like all names that start with '.' or '_'");
        }
        if (written.startsWith("~")) {
            return error.withLabel("'~' is not expanded: write the full path of the home folder")
                    .exception();
        }
        Place absent = firstMissing();
        List<String> names = new ArrayList<>(absent.neighbours());
        names.removeIf(HiddenNames::isHidden);
        Collections.sort(names);
        String near = Suggestions.nearest(absent.name(), names)
                .or(names.stream().filter(name -> name.startsWith(absent.name() + "."))::findFirst)
                .orElse(null);
        if (near != null && plain.path().startsWith(absent.path())) {
            Place meant = absent.parent()
                    .resolve(near + plain.path().substring(absent.path().length()));
            error = error.withSuggestion(written, meant.toString()).withReplacement(absent.name(), near);
        }
        error = error.withNote("looked in " + absent.parent().fullName());
        if (!absent.isLocal() && !written.contains(":/")) {
            error = error.withNote("for a file on this machine, write file:///PATH or run with -x local");
        }
        return error.exception();
    }
}
