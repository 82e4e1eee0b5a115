package trotter.report;

import static trotter.language.parser.Characters.at;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.language.parser.Characters;
import trotter.language.parser.Keywords;
import trotter.language.setting.Setting;

/**
 * Finds the values in a script that a report leaves out. It goes by their position, never by their names. It cannot use
 * the parser, because the text still has its parameters and may have syntax errors.
 */
final class SensitiveValues {
    private static final Pattern DIRECTIVE = Pattern.compile("(?i)%(?:declare|default)\\b[ \\t]*+\\w*+[ \\t]*+");
    private static final Pattern NAME = Pattern.compile("(?:[\\w.]++|\\$\\{\\w++}|\\$)++");
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{?\\w++}?");
    private static final Pattern COMMAND_WORD =
            Pattern.compile("(?:'(?:[^'\\\\\n]++|\\\\.)*+'|\"[^\"\n]*+\"|[^\\s;])++");

    /** Plain words, and the punctuation of sentences. */
    private static final Pattern PROSE =
            Pattern.compile("(?:[\\s*]++|\\(?[\\p{L}\\p{N}_]++(?:['-]\\p{L}++)*+[).,;!?]*+(?=\\s|$))*+");

    /**
     * A key and its separator in a URL query, a connection string or JSON. A folder such as {@code /day=1} does not
     * match.
     */
    static final Pattern KEY = Pattern.compile("(?<![/\\w.%-])[\\w.%-]*+ *+=(?!=)|\"\\s*+:");

    /** The user and password of a URI, with the host's name after them. */
    static final Pattern CREDENTIALS = Pattern.compile(
            "(?<![^\\s'\"(,=])(?:[\\w+.-]++:(?=[\\w+.-]++://))?[\\w+.${}-]++:(?://)?+([^\\s'\"]{1,2000})@");

    private final String text;
    private final Predicate<String> isBuiltIn;

    /** The characters to leave out. */
    final BitSet hidden = new BitSet();

    /** The characters of strings and comments, in which a value from elsewhere may be repeated. */
    final BitSet quoted = new BitSet();

    final List<String> values = new ArrayList<>();

    /** The names and numbers in the statements, which are shown. */
    final Set<String> words = new HashSet<>();

    /** @param isBuiltIn whether a word before a parenthesis is a keyword, or a built-in function, loader or storer */
    SensitiveValues(String text, Predicate<String> isBuiltIn) {
        this.text = text;
        this.isBuiltIn = isBuiltIn;
        scan();
    }

    private void scan() {
        boolean atStatement = true;
        boolean atLine = true;
        String name = "";
        // The depth of parentheses inside the arguments of a user's class or macro, or zero outside them.
        int depth = 0;
        Matcher directive = DIRECTIVE.matcher(text);
        Matcher word = NAME.matcher(text);
        for (int offset = 0, end; offset < text.length(); offset = end) {
            char character = text.charAt(offset);
            end = Characters.commentEnd(text, offset, false);
            if (end != offset) {
                end = end < 0 ? text.length() : end;
                comment(offset, end);
                continue;
            }
            end = offset + 1;
            if (Characters.isSpace(character)) {
                atLine |= character == '\n';
                continue;
            }
            String previous = name;
            name = "";
            if (character == '%' && directive.region(offset, text.length()).lookingAt()) {
                end = directive(directive.end());
                continue;
            } else if (isQuote(character)) {
                end = string(offset, depth > 0);
            } else if (word.region(offset, text.length()).lookingAt()) {
                name = word.group();
                end = word.end();
                if (atLine && Keywords.isCommand(name) && at(text, Characters.spaceEnd(text, end)) != '=') {
                    int commandEnd = command(name.toLowerCase(Locale.ROOT), end);
                    // Inside a statement the word may be a field's name, so the line is read both ways.
                    if (atStatement) {
                        end = commandEnd;
                        continue;
                    }
                }
                words.addAll(List.of(name.split("\\.", -1)));
            } else if (character == '(' && (depth > 0 || (!previous.isEmpty() && !isBuiltIn.test(previous)))) {
                depth++;
            } else if (character == ')' || character == ';') {
                depth = character == ';' ? 0 : Math.max(0, depth - 1);
            }
            atStatement = depth == 0 && (character == ';' || character == '{' || character == '}');
            atLine = atStatement;
        }
    }

    private static boolean isQuote(char character) {
        return character == '\'' || character == '"' || character == '`';
    }

    private int directive(int value) {
        int close = isQuote(at(text, value)) ? Characters.quoteEnd(text, value, true) : -1;
        int end = close < 0 ? Characters.lineEnd(text, value) : close;
        hideWords(value, end);
        return end;
    }

    /** Gives the offset after the string or command that starts at a quote. */
    private int string(int start, boolean isArgument) {
        char quote = text.charAt(start);
        int close = Characters.quoteEnd(text, start, quote == '`');
        if (close < 0) {
            int end = quote == '`' ? text.length() : Characters.lineEnd(text, start);
            hide(start + 1, end);
            return end;
        }
        if (quote == '`') {
            program(start + 1, close - 1);
        } else if (isArgument || quote == '"') {
            hide(start + 1, close - 1);
        } else {
            shown(start + 1, close - 1);
        }
        return close;
    }

    /** Gives the end of the command whose words start at an offset. */
    private int command(String command, int start) {
        boolean opaque = List.of("sh", "sql", "set").contains(command);
        List<int[]> arguments = new ArrayList<>();
        Matcher word = COMMAND_WORD.matcher(text);
        int end = start;
        while (end < text.length() && at(text, end) != ';' && (at(text, end) != '\n' || command.equals("sql"))) {
            int commentEnd = opaque ? end : Characters.commentEnd(text, end, true);
            if (commentEnd > end) {
                comment(end, commentEnd);
                end = commentEnd;
            } else if (word.region(end, text.length()).lookingAt()) {
                arguments.add(new int[] {end, word.end()});
                end = word.end();
            } else {
                end++;
            }
        }
        boolean afterEquals = false;
        for (int[] argument : arguments) {
            if (afterEquals) {
                hideWords(argument[0], argument[1]);
            } else {
                int margin = isQuote(at(text, argument[0])) && argument[1] - argument[0] > 1 ? 1 : 0;
                shown(argument[0] + margin, argument[1] - margin);
            }
            afterEquals = at(text, argument[1] - 1) == '=';
        }
        if (opaque && arguments.size() > 1 && !(command.equals("set") && isSetting(arguments.get(0)))) {
            hideWords(arguments.get(1)[0], arguments.get(arguments.size() - 1)[1]);
        }
        return end;
    }

    private boolean isSetting(int[] key) {
        return isSetting(text.substring(key[0], key[1]).replace("'", ""));
    }

    /** Whether a key is one of Trotter's own, none of which holds a secret. */
    static boolean isSetting(String key) {
        return Arrays.stream(Setting.values()).anyMatch(setting -> setting.key().equals(key));
    }

    /** Hides all of a command line but the program's name. */
    private void program(int start, int end) {
        int first = Math.min(end, Characters.spaceEnd(text, start));
        int rest = first;
        while (rest < end && !Characters.isSpace(text.charAt(rest))) {
            rest++;
        }
        if (at(text, first) == '-') {
            hide(first, end);
        } else {
            shown(first, rest);
            hide(rest + 1, end);
        }
    }

    /** A comment may hold a statement that is no longer run, so it is shown only as far as it is prose. */
    private void comment(int start, int end) {
        int textEnd = text.startsWith("*/", end - 2) && text.charAt(start) == '/' ? end - 2 : end;
        int first = start + 2;
        while (first < textEnd && text.charAt(first) == '-') {
            first++;
        }
        Matcher prose = PROSE.matcher(text).region(first, Math.max(first, textEnd));
        hidden.set(prose.lookingAt() ? prose.end() : first, Math.max(first, textEnd));
        quoted.set(start, end);
    }

    /** In text that is otherwise shown, hides the credentials of a URI and all that follows a key. */
    private void shown(int start, int end) {
        quoted.set(start, end);
        CREDENTIALS.matcher(text).region(start, end).results().forEach(found -> hide(found.start(1), found.end(1)));
        Matcher key = KEY.matcher(text).region(start, end);
        if (key.find()) {
            hide(key.end(), end);
        }
    }

    /** Hides a range. If it is one quoted word, the quotes stay. */
    private void hideWords(int start, int end) {
        int margin = isQuote(at(text, start)) && Characters.quoteEnd(text, start, true) == end ? 1 : 0;
        hide(start + margin, end - margin);
    }

    private void hide(int start, int end) {
        if (start < end && !PARAMETER.matcher(text).region(start, end).matches()) {
            hidden.set(start, end);
            values.add(text.substring(start, end));
        }
    }
}
