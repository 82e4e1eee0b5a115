package trotter.session.completion;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Keywords;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;

/**
 * The statement that is being typed, up to the cursor.
 *
 * @param start its offset in the text
 * @param before its tokens before the word, with each parameter as a word
 * @param word the name, path or setting that the cursor ends, perhaps empty
 * @param macro the macro whose body it is in
 */
record PartialStatement(
        int start,
        List<Token> before,
        String word,
        Surrounding surrounding,
        @Nullable OpenMacro macro) {
    private static final Pattern PARAMETER = Pattern.compile("\\$(\\{\\w+}|[A-Za-z_]\\w*)");

    /** What the word is a part of. */
    enum Surrounding {
        CODE,
        STRING,
        COMMENT,
        PARAMETER
    }

    /** A macro's definition, as far as the brace that opens its body. */
    record OpenMacro(List<String> parameters, List<String> results, int bodyStart) {
        static OpenMacro of(String header, int bodyStart) {
            List<String> parameters = new ArrayList<>();
            List<String> results = new ArrayList<>();
            List<String> current = parameters;
            for (Token token : Syntax.tokens(header.substring(header.indexOf('(')))) {
                if (token.is("returns")) {
                    current = results;
                } else if (token.kind() == Token.Kind.WORD && !token.is("void")) {
                    current.add(token.text());
                }
            }
            return new OpenMacro(parameters, results, bodyStart);
        }
    }

    static PartialStatement of(String typed) {
        // A word of the same length stands for each parameter, so that the text parses and keeps its offsets.
        String text = PARAMETER.matcher(typed).replaceAll(use -> "p".repeat(use.end() - use.start()));
        int start = Syntax.lastStatement(text);
        int brace = text.regionMatches(true, start, "define", 0, 6) ? Syntax.macroBody(text, start + 6) : -1;
        OpenMacro macro = brace < 0 ? null : OpenMacro.of(text.substring(start, brace), brace + 1);
        if (macro != null) {
            start = macro.bodyStart() + Syntax.lastStatement(text.substring(macro.bodyStart()));
        }
        // One more letter shows whether the last token goes on.
        List<Token> tokens = Syntax.tokens(text + "x");
        Token last = tokens.get(tokens.size() - 1);
        int from = start;
        tokens.removeIf(token -> token.start() < from || token.kind() == Token.Kind.COMMENT);

        boolean plainWords = tokens.size() > 1 && isCommand(tokens);
        int wordStart = wordStart(typed, false);
        Surrounding surrounding = Surrounding.CODE;
        if (last.kind() == Token.Kind.COMMENT || (last.text().startsWith("/*") && !plainWords)) {
            surrounding = Surrounding.COMMENT;
        } else if (typed.startsWith("$", wordStart - 1) || typed.startsWith("${", wordStart - 2)) {
            surrounding = Surrounding.PARAMETER;
        } else if (last.kind() == Token.Kind.INVALID && last.text().startsWith("'")) {
            surrounding = Surrounding.STRING;
            wordStart = last.start() + 1;
        } else {
            wordStart = wordStart(typed, plainWords);
        }
        int end = wordStart;
        tokens.removeIf(token -> token.end() > end);
        return new PartialStatement(start, tokens, typed.substring(wordStart), surrounding, macro);
    }

    private static int wordStart(String text, boolean plainWords) {
        int start = text.length();
        while (start > 0
                && (plainWords ? !Character.isWhitespace(text.charAt(start - 1)) : isInName(text, start - 1))) {
            start--;
        }
        return start;
    }

    private static boolean isInName(String text, int at) {
        char character = text.charAt(at);
        return Character.isLetterOrDigit(character)
                || character == '_'
                || text.startsWith("::", at)
                || text.startsWith("::", at - 1);
    }

    private static boolean isCommand(List<Token> tokens) {
        return !tokens.isEmpty()
                && Keywords.isCommand(tokens.get(0).text())
                && !(tokens.size() > 1 && tokens.get(1).is("="));
    }

    /** The Grunt command whose arguments are being typed, in lower case, or else empty. */
    String command() {
        return isCommand(before) ? before.get(0).key() : "";
    }

    /** The key of a token, counted back from the word, or empty before the statement's start. */
    String back(int count) {
        return count > before.size() ? "" : before.get(before.size() - count).key();
    }
}
