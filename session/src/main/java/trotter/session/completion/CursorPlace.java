package trotter.session.completion;

import java.util.List;
import java.util.Set;
import trotter.language.parser.Keywords;
import trotter.language.parser.Token;

/**
 * Where the cursor is in an operator. A statement that is half typed does not parse, so this goes by its tokens.
 *
 * @param input the operator's latest input: an alias, or an operator in parentheses
 * @param block the finished statements of a FOREACH block
 * @param bag the input of the nested operator whose expression is being typed
 * @param owner what stands before the dot that is being followed
 */
record CursorPlace(Expected expected, List<Token> input, List<Token> block, List<Token> bag, List<Token> owner) {
    private static final Set<String> SEVERAL_INPUTS = Set.of("join", "group", "cogroup", "union", "cross");
    private static final Set<String> NO_INPUT = Set.of("load", "define", "import");

    /** What belongs at the cursor. */
    enum Expected {
        STATEMENT,
        OPERATOR,
        RELATION,
        AFTER_INPUT,
        NESTED_STATEMENT,
        NESTED_OPERATOR,
        BAG,
        VALUE
    }

    static CursorPlace after(List<Token> tokens) {
        if (tokens.isEmpty()) {
            return only(Expected.STATEMENT);
        }
        int operator = tokens.get(0).is("=>") ? 1 : indexOf(tokens, "=") + 1;
        return inOperator(tokens.subList(operator, tokens.size()));
    }

    /** @param tokens from the operator's keyword on */
    private static CursorPlace inOperator(List<Token> tokens) {
        if (tokens.isEmpty()) {
            return only(Expected.OPERATOR);
        }
        String keyword = tokens.get(0).key();
        if (NO_INPUT.contains(keyword)) {
            return only(Expected.VALUE);
        } else if (!Keywords.OPERATORS.contains(keyword) && !Keywords.STATEMENTS.contains(keyword)) {
            // It is a macro's call, or else a directive.
            return only(indexOf(tokens, "(") == 1 ? Expected.RELATION : Expected.VALUE);
        }
        int start = 1;
        for (int at = 1; at < tokens.size() && SEVERAL_INPUTS.contains(keyword); at = end(tokens, at)) {
            start = tokens.get(at).is(",") || tokens.get(at).is("onschema") ? at + 1 : start;
        }
        if (start == tokens.size()) {
            return only(Expected.RELATION);
        }
        int end = end(tokens, start);
        if (end > tokens.size()) {
            return inOperator(tokens.subList(start + 1, tokens.size()));
        }
        List<Token> input = tokens.subList(start, end);
        if (end == tokens.size()) {
            return only(Expected.AFTER_INPUT);
        }
        return keyword.equals("foreach") && tokens.get(end).is("{")
                ? inBlock(input, tokens.subList(end + 1, tokens.size()))
                : new CursorPlace(Expected.VALUE, input, List.of(), List.of(), owner(tokens));
    }

    private static CursorPlace inBlock(List<Token> input, List<Token> tokens) {
        int finished = 0;
        for (int at = 0; at < tokens.size() && !tokens.get(finished).is("generate"); at++) {
            finished = tokens.get(at).is(";") ? at + 1 : finished;
        }
        List<Token> current = tokens.subList(finished, tokens.size());
        boolean assigns = current.size() > 1 && current.get(1).is("=");
        String operator = assigns && current.size() > 2 ? current.get(2).key() : "";
        Expected expected = Expected.VALUE;
        List<Token> bag = List.of();
        if (current.isEmpty()) {
            expected = Expected.NESTED_STATEMENT;
        } else if (assigns && current.size() == 2) {
            expected = Expected.NESTED_OPERATOR;
        } else if (Keywords.NESTED_OPERATORS.contains(operator)) {
            int clause = indexOf(current, operator.equals("foreach") ? "generate" : "by");
            if (clause > 0) {
                bag = current.subList(3, clause);
            } else {
                boolean named =
                        current.size() > 3 && !current.get(current.size() - 1).is(",");
                expected = named ? Expected.AFTER_INPUT : Expected.BAG;
            }
        }
        return new CursorPlace(expected, input, tokens.subList(0, finished), bag, owner(current));
    }

    /** The names and dots before a last dot, which may be followed by a list, as in {@code bag.(a, }. */
    private static List<Token> owner(List<Token> tokens) {
        int dot = tokens.size() - 1;
        while (dot > 1 && tokens.get(dot).is(",") && isColumn(tokens.get(dot - 1))) {
            dot -= 2;
        }
        dot = dot > 0 && tokens.get(dot).is("(") ? dot - 1 : tokens.size() - 1;
        int start = dot + 1;
        while (start > 1 && tokens.get(start - 1).is(".") && isColumn(tokens.get(start - 2))) {
            start -= 2;
        }
        return start < dot ? tokens.subList(start, dot) : List.of();
    }

    private static boolean isColumn(Token token) {
        return token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.POSITION;
    }

    /** The position after a token or, if it is a parenthesis, after its partner. Without a partner, that is past the end. */
    private static int end(List<Token> tokens, int start) {
        int depth = 0;
        for (int at = start; at < tokens.size(); at++) {
            depth += tokens.get(at).is("(") ? 1 : tokens.get(at).is(")") ? -1 : 0;
            if (depth <= 0) {
                return at + 1;
            }
        }
        return tokens.size() + 1;
    }

    /** The position of a token that is outside parentheses and before any block, or -1. */
    private static int indexOf(List<Token> tokens, String key) {
        for (int at = 0; at < tokens.size() && !tokens.get(at).is("{"); at = end(tokens, at)) {
            if (tokens.get(at).is(key)) {
                return at;
            }
        }
        return -1;
    }

    private static CursorPlace only(Expected expected) {
        return new CursorPlace(expected, List.of(), List.of(), List.of(), List.of());
    }
}
