package trotter.language.analysis;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.language.source.Diagnostic;
import trotter.language.source.Span;

/** A macro's aliases are renamed for each call, but a message about its body must give them as the body can write them. */
final class MacroAliases {
    private MacroAliases() {}

    static Diagnostic asWritten(Diagnostic error) {
        Span call = error.span() == null ? null : error.span().call();
        Matcher macro = call == null ? null : Pattern.compile("(\\w+)\\s*\\(").matcher(call.text());
        if (macro == null || !macro.find()) {
            return error;
        }
        Pattern renamed = Pattern.compile("macro_" + macro.group(1) + "_(\\w+)_\\d+\\b");
        UnaryOperator<String> restore = text -> renamed.matcher(text).replaceAll("$1");
        return new Diagnostic(
                error.severity(),
                restore.apply(error.message()),
                error.span(),
                error.label() == null ? null : restore.apply(error.label()),
                error.notes().stream().map(restore).toList(),
                error.cause());
    }
}
