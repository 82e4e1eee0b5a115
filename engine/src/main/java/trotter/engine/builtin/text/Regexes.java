package trotter.engine.builtin.text;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Compiled;
import trotter.engine.builtin.call.Slice;
import trotter.engine.regex.ByteMatcher;
import trotter.generator.PerCall;

/** The patterns of one call, compiled once. */
@PerCall
final class Regexes extends Compiled<ByteMatcher> {
    @Override
    protected ByteMatcher compile(String text) {
        return ByteMatcher.of(Pattern.compile(text));
    }

    /** For the functions that give null, with a warning, when a pattern is malformed. */
    @Nullable
    ByteMatcher orWarn(Slice pattern, CallSite site) {
        try {
            return of(pattern);
        } catch (PatternSyntaxException malformed) {
            site.warn(() -> "gave null: " + CallSite.reasonOf(malformed));
            return null;
        }
    }
}
