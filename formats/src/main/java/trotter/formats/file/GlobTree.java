package trotter.formats.file;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Many patterns without braces, as a tree with a level for each name in a path. A folder is then listed once for all of
 * them, and the time to match a name hardly grows with their number.
 */
final class GlobTree {
    /** The children whose name has no wildcard, by that name. */
    private final Map<String, GlobTree> literals = new LinkedHashMap<>();

    /** The names of the other children, in a trie of their characters and wildcards. */
    private @Nullable State wildcards;

    private final List<String> ending = new ArrayList<>();

    private static final class State {
        final Map<Character, State> afterCharacter = new HashMap<>();

        /** By the text of a {@code *}, {@code ?} or {@code [a-c]}. */
        final Map<String, State> afterWildcard = new HashMap<>();

        boolean isStar;

        @Nullable
        GlobTree child;
    }

    /** @param patterns absolute */
    static GlobTree of(Collection<String> patterns) {
        GlobTree root = new GlobTree();
        for (String pattern : patterns) {
            GlobTree node = root;
            for (String name : Place.names(pattern)) {
                node = node.child(name);
            }
            node.ending.add(pattern);
        }
        return root;
    }

    private GlobTree child(String pattern) {
        String literal = Glob.literal(pattern);
        if (literal != null) {
            return literals.computeIfAbsent(literal, absent -> new GlobTree());
        }
        wildcards = wildcards == null ? new State() : wildcards;
        State state = wildcards;
        for (int at = 0; at < pattern.length(); at++) {
            char next = pattern.charAt(at);
            int end = next == '*' || next == '?' ? at : Glob.classEnd(pattern, at);
            if (end < 0) {
                next = next == '\\' && at + 1 < pattern.length() ? pattern.charAt(++at) : next;
                state = state.afterCharacter.computeIfAbsent(next, absent -> new State());
            } else if (next != '*' || !state.isStar) {
                state = state.afterWildcard.computeIfAbsent(pattern.substring(at, end + 1), absent -> new State());
                state.isStar = next == '*';
                at = end;
            }
        }
        state.child = state.child == null ? new GlobTree() : state.child;
        return state.child;
    }

    /** The patterns that end here. */
    List<String> ending() {
        return ending;
    }

    Map<String, GlobTree> literals() {
        return literals;
    }

    boolean hasWildcards() {
        return wildcards != null;
    }

    boolean hasChildren() {
        return hasWildcards() || !literals.isEmpty();
    }

    /**
     * The children that match a name. No wildcard matches output that is still being written.
     *
     * @param alsoLiteral whether a child without a wildcard counts
     */
    List<GlobTree> matching(String name, boolean alsoLiteral) {
        List<GlobTree> children = new ArrayList<>();
        GlobTree literal = alsoLiteral ? literals.get(name) : null;
        if (literal != null) {
            children.add(literal);
        }
        List<State> states = new ArrayList<>();
        enter(name.startsWith(Staging.PREFIX) ? null : wildcards, states);
        for (int i = 0; i < name.length() && !states.isEmpty(); i++) {
            states = after(states, name.charAt(i));
        }
        for (State state : states) {
            if (state.child != null) {
                children.add(state.child);
            }
        }
        return children;
    }

    private static List<State> after(List<State> states, char next) {
        List<State> after = new ArrayList<>();
        for (State state : states) {
            enter(state.isStar ? state : null, after);
            enter(state.afterCharacter.get(next), after);
            for (Map.Entry<String, State> wildcard : state.afterWildcard.entrySet()) {
                enter(Glob.takes(wildcard.getKey(), next) ? wildcard.getValue() : null, after);
            }
        }
        return after;
    }

    /** A star may match nothing, so the state after one is entered too. */
    private static void enter(@Nullable State state, List<State> states) {
        if (state != null && !states.contains(state)) {
            states.add(state);
            enter(state.afterWildcard.get("*"), states);
        }
    }
}
