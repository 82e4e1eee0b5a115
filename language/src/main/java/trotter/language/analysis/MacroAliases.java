package trotter.language.analysis;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** A macro's aliases are renamed for each call, but a message about its body must give them as the body can write them. */
public final class MacroAliases {
    private MacroAliases() {}

    /** A text about some place, with the aliases of the macro that holds the place as its body writes them. */
    public static String asWritten(String text, Span place) {
        Matcher macro = place.call() == null
                ? null
                : Pattern.compile("(\\w+)\\s*\\(").matcher(place.call().text());
        return macro == null || !macro.find()
                ? text
                : text.replaceAll("macro_" + macro.group(1) + "_(\\w+)_\\d+\\b", "$1");
    }

    static Diagnostic asWritten(Diagnostic error) {
        Span place = error.span();
        if (place == null || place.call() == null) {
            return error;
        }
        UnaryOperator<String> restore = text -> asWritten(text, place);
        Diagnostic.Replacement replacement = error.replacement();
        return new Diagnostic(
                error.severity(),
                restore.apply(error.message()),
                error.span(),
                error.label() == null ? null : restore.apply(error.label()),
                replacement == null
                        ? null
                        : new Diagnostic.Replacement(
                                restore.apply(replacement.written()), restore.apply(replacement.meant())),
                error.notes().stream().map(restore).toList(),
                error.cause());
    }
}
