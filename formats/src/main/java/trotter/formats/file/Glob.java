package trotter.formats.file;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;

/** Hadoop's file patterns: {@code * ? [a-c] [^a] {a,b}}, and a backslash before a character that means itself. */
final class Glob {
    private static final int MOST_BRANCHES = 100_000;

    private Glob() {}

    /** Cuts a list at the commas that are outside braces. */
    static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < list.length(); i++) {
            char next = list.charAt(i);
            depth += next == '{' ? 1 : next == '}' && depth > 0 ? -1 : 0;
            if (next == '\\') {
                i++;
            } else if (next == ',' && depth == 0) {
                items.add(list.substring(start, i));
                start = i + 1;
            }
        }
        items.add(list.substring(start));
        return items;
    }

    /** The patterns without braces that a pattern stands for. */
    static List<String> branches(String pattern) {
        List<String> done = new ArrayList<>();
        Deque<String> pending = new ArrayDeque<>();
        pending.add(pattern);
        while (!pending.isEmpty()) {
            String next = pending.pop();
            int[] braces = firstBraces(next);
            if (braces.length == 0) {
                done.add(next);
                continue;
            }
            for (String choice : items(next.substring(braces[0] + 1, braces[1]))) {
                pending.push(next.substring(0, braces[0]) + choice + next.substring(braces[1] + 1));
            }
            if (done.size() + pending.size() > MOST_BRANCHES) {
                throw Diagnostic.error("the braces in this location make more than " + MOST_BRANCHES + " paths", null)
                        .withLabel("use * or [0-9] for some of them")
                        .exception();
            }
        }
        return done;
    }

    private static int[] firstBraces(String pattern) {
        int open = -1;
        int depth = 0;
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            if (next == '\\') {
                i++;
            } else if (next == '{' && depth++ == 0) {
                open = i;
            } else if (next == '}' && depth > 0 && --depth == 0) {
                return new int[] {open, i};
            }
        }
        return new int[0];
    }

    /** The one name that a pattern matches, or null if it has a wildcard. */
    static @Nullable String literal(String pattern) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            if (next == '*' || next == '?' || classEnd(pattern, i) > 0) {
                return null;
            }
            name.append(next == '\\' && i + 1 < pattern.length() ? pattern.charAt(++i) : next);
        }
        return name.toString();
    }

    /** The path that an absolute pattern names before its first name with a wildcard or a brace. */
    static String root(String pattern) {
        List<String> names = new ArrayList<>();
        for (String part : Place.names(pattern)) {
            String name = literal(part);
            if (name == null || firstBraces(part + "}").length > 0) {
                break;
            }
            names.add(name);
        }
        return "/" + String.join("/", names);
    }

    /** A pattern that matches only this path. */
    static String quote(String path) {
        StringBuilder pattern = new StringBuilder();
        for (int i = 0; i < path.length(); i++) {
            pattern.append("\\*?[{},".indexOf(path.charAt(i)) >= 0 ? "\\" : "").append(path.charAt(i));
        }
        return pattern.toString();
    }

    /** Whether a {@code ?} or a class such as {@code [a-c]} matches a character. */
    static boolean takes(String wildcard, char next) {
        int close = classEnd(wildcard, 0);
        if (close < 0) {
            return wildcard.equals("?");
        }
        boolean negated = wildcard.charAt(1) == '^' || wildcard.charAt(1) == '!';
        boolean found = false;
        for (int i = negated ? 2 : 1; i < close; i++) {
            char low = wildcard.charAt(i);
            i += i + 2 < close && wildcard.charAt(i + 1) == '-' ? 2 : 0;
            found |= next >= low && next <= wildcard.charAt(i);
        }
        return found != negated;
    }

    /** The place of the bracket that ends a class which starts here, or -1. */
    static int classEnd(String pattern, int at) {
        return pattern.charAt(at) == '[' ? pattern.indexOf(']', at + 2) : -1;
    }
}
