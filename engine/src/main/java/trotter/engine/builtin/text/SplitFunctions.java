package trotter.engine.builtin.text;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Compiled;
import trotter.engine.builtin.call.Pieces;
import trotter.engine.builtin.call.Slice;
import trotter.engine.regex.ByteMatcher;
import trotter.generator.Builtin;
import trotter.generator.Default;
import trotter.generator.PerCall;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** Functions that cut a text into pieces. */
final class SplitFunctions {
    private SplitFunctions() {}

    @Builtin(
            name = "STRSPLIT",
            returns = "tuple",
            mayFail = true,
            doc =
                    "The pieces between the matches of a regular expression, by default one white-space character. A positive limit caps their number. Empty pieces at the end are dropped unless a limit is given. A malformed pattern gives null and a warning.",
            example = "STRSPLIT('a,b,,c,,', ',')",
            gives = "(a,b,,c)")
    static @Nullable Pieces split(
            Slice text,
            @Default("\\s") Slice pattern,
            @Default("0") int limit,
            Regexes regexes,
            CallSite site,
            Pieces pieces) {
        ByteMatcher matcher = regexes.orWarn(pattern, site);
        if (matcher == null) {
            return null;
        } else if (!matcher.find(text.data(), text.start(), text.end())) {
            pieces.add(text);
        } else if (matcher.takesWholeCharacters() || text.isAscii()) {
            splitInPlace(text, matcher, limit, pieces);
        } else {
            for (String piece : matcher.pattern().split(text.toString(), limit)) {
                pieces.add(Slice.of(piece));
            }
        }
        return pieces;
    }

    @Builtin(
            name = "STRSPLITTOBAG",
            returns = "bag",
            mayFail = true,
            doc = "The pieces of STRSPLIT, each as a row.",
            example = "STRSPLITTOBAG('a,b', ',')",
            gives = "{(a),(b)}")
    static @Nullable Pieces splitToBag(
            Slice text,
            @Default("\\s") Slice pattern,
            @Default("0") int limit,
            Regexes regexes,
            CallSite site,
            Pieces pieces) {
        return split(text, pattern, limit, regexes, site, pieces);
    }

    @Builtin(
            name = "TOKENIZE",
            returns = "bag",
            schema = "tokensField",
            doc =
                    "The words between any of the delimiter characters. By default these are the space, the double quote, the comma, both parentheses and the star, but not the tab.",
            example = "TOKENIZE('to be, or not')",
            gives = "{(to),(be),(or),(not)}")
    static Pieces tokenize(Slice text, @Default(" \",()*") Slice delimiters, Tokenizers tokenizers, Pieces words) {
        tokenizers.of(delimiters).cut(text, words);
        return words;
    }

    static Field tokensField(Schema arguments) {
        return new Field(
                "bag_of_tokenTuples_from_" + arguments.fields().get(0).name(),
                new BagType(Schema.of(List.of(new Field("token", SimpleType.CHARARRAY))), "tuple_of_tokens", false));
    }

    /** Java's {@code split}, from a first match on. */
    private static void splitInPlace(Slice text, ByteMatcher matcher, int limit, Pieces pieces) {
        int from = text.start();
        int heldBack = 0;
        boolean more = matcher.end(0) > from || matcher.findNext();
        if (!more) {
            pieces.add(text);
            return;
        }
        while (true) {
            boolean last = !more || (limit > 0 && pieces.count() == limit - 1);
            int to = last ? text.end() : matcher.start(0);
            if (from == to && limit == 0) {
                heldBack++;
            } else {
                for (; heldBack > 0; heldBack--) {
                    pieces.add(text.data(), from, from);
                }
                pieces.add(text.data(), from, to);
            }
            if (last) {
                return;
            }
            from = matcher.end(0);
            more = matcher.findNext();
        }
    }

    @PerCall
    static final class Tokenizers extends Compiled<Tokenizer> {
        @Override
        protected Tokenizer compile(String delimiters) {
            return new Tokenizer(delimiters);
        }
    }
}
