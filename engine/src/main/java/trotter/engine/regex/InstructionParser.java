package trotter.engine.regex;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.Rows;

/**
 * Compiles a pattern to instructions, if it is simple enough. Java has already validated the pattern and decides what
 * each class holds, so this only finds where the elements end.
 */
final class InstructionParser {
    private static final int MOST_STEPS = 200;
    private static final String CLASS_ESCAPES = "dswtnrfDSW";
    private static final String ASCII = new String(Rows.range(0, 0x80), 0, 0x80);

    private final String source;
    private final int flags;
    private final List<Instruction> instructions = new ArrayList<>();
    private final StringBuilder literal = new StringBuilder();
    /** The groups that enclose the current one. */
    private final Deque<OpenGroup> outer = new ArrayDeque<>();

    private OpenGroup group = new OpenGroup(0, 0, 0);

    private int groups;
    private int at;

    private InstructionParser(Pattern pattern) {
        source = pattern.pattern();
        flags = pattern.flags();
    }

    /** Null if the pattern needs Java's matcher. */
    static Instruction @Nullable [] parse(Pattern pattern) {
        InstructionParser parser = new InstructionParser(pattern);
        boolean plain = (parser.flags & ~Pattern.DOTALL) == 0;
        while (plain && parser.at < parser.source.length()) {
            plain = parser.element() && parser.instructions.size() < MOST_STEPS;
        }
        parser.endAlternatives();
        return plain ? parser.instructions.toArray(new Instruction[0]) : null;
    }

    private boolean element() {
        int start = at;
        char first = source.charAt(at++);
        return switch (first) {
            case '(' -> openGroup();
            case ')' -> closeGroup();
            case '|' -> nextAlternative();
            case '^', '$' -> add(new Instruction.Anchor(first == '^'));
            case '.' -> run(start, true);
            case '[' -> bracketed(start);
            case '\\' -> escaped(start);
            // A repeat that gets here follows a group, an anchor or another repeat.
            case '*', '+', '?', '{' -> false;
            default -> character(start, first);
        };
    }

    private boolean openGroup() {
        endLiteral();
        int start = instructions.size();
        int number = source.startsWith("?:", at) ? 0 : ++groups;
        if (number == 0) {
            at += 2;
        } else {
            instructions.add(new Instruction.Mark(2 * number));
        }
        outer.push(group);
        group = new OpenGroup(number, start, instructions.size());
        return true;
    }

    private boolean nextAlternative() {
        endLiteral();
        instructions.add(group.alternative, new Instruction.Fork(instructions.size() - group.alternative + 1));
        group.jumps.add(instructions.size());
        group.alternative = instructions.size() + 1;
        return add(new Instruction.Jump(0));
    }

    private void endAlternatives() {
        endLiteral();
        for (int jump : group.jumps) {
            instructions.set(jump, new Instruction.Jump(instructions.size() - jump - 1));
        }
    }

    private boolean closeGroup() {
        endAlternatives();
        if (group.number > 0) {
            instructions.add(new Instruction.Mark(2 * group.number + 1));
        }
        if (source.startsWith("?", at)) {
            at++;
            instructions.add(group.start, new Instruction.Fork(instructions.size() - group.start));
        }
        group = outer.pop();
        return true;
    }

    private boolean escaped(int start) {
        char escaped = source.charAt(at++);
        if (CLASS_ESCAPES.indexOf(escaped) >= 0) {
            return run(start, Character.isUpperCase(escaped));
        }
        return isPunctuation(escaped) && character(start, escaped);
    }

    private boolean bracketed(int start) {
        boolean wide = source.charAt(at) == '^';
        at += wide ? 1 : 0;
        // A bracket that comes first is a member.
        for (int first = at; at == first || source.charAt(at) != ']'; at++) {
            char member = source.charAt(at);
            if (member == '[' || member == '&') {
                return false;
            } else if (member == '\\') {
                member = source.charAt(++at);
                if (CLASS_ESCAPES.indexOf(member) < 0 && !isPunctuation(member)) {
                    return false;
                }
                wide |= Character.isUpperCase(member);
            }
            wide |= member >= 0x80;
        }
        at++;
        return run(start, wide);
    }

    private boolean character(int start, char value) {
        if (Character.isSurrogate(value)) {
            return false;
        } else if (at < source.length() && "*+?{".indexOf(source.charAt(at)) >= 0) {
            return run(start, value >= 0x80);
        }
        literal.append(value);
        return true;
    }

    /** The class that was just read, and any repeat after it. */
    private boolean run(int start, boolean wide) {
        boolean[] members = new boolean[256];
        Matcher member = Pattern.compile(source.substring(start, at), flags).matcher(ASCII);
        while (member.find()) {
            members[member.start()] = true;
        }
        char repeat = at < source.length() ? source.charAt(at) : ' ';
        if ("*+?{".indexOf(repeat) < 0) {
            return add(new Instruction.Repeat(members, wide, 1, 1, Instruction.Greed.POSSESSIVE));
        }
        int least = repeat == '+' ? 1 : 0;
        int most = repeat == '?' ? 1 : Integer.MAX_VALUE;
        if (repeat == '{') {
            int close = source.indexOf('}', at);
            String[] bounds = source.substring(at + 1, close).split(",", -1);
            String upper = bounds[bounds.length - 1];
            least = Integer.parseInt(bounds[0]);
            most = upper.isEmpty() ? most : Integer.parseInt(upper);
            at = close;
        }
        at++;
        Instruction.Greed greed = source.startsWith("?", at)
                ? Instruction.Greed.LAZY
                : source.startsWith("+", at) ? Instruction.Greed.POSSESSIVE : Instruction.Greed.GREEDY;
        at += greed == Instruction.Greed.GREEDY ? 0 : 1;
        return add(new Instruction.Repeat(members, wide, least, most, greed));
    }

    private boolean add(Instruction instruction) {
        endLiteral();
        return instructions.add(instruction);
    }

    private void endLiteral() {
        if (!literal.isEmpty()) {
            instructions.add(new Instruction.LiteralBytes(literal.toString().getBytes(StandardCharsets.UTF_8)));
            literal.setLength(0);
        }
    }

    private static boolean isPunctuation(char value) {
        return value < 0x80 && !Character.isLetterOrDigit(value);
    }

    /** A group that is being read. Its positions are indexes of instructions. */
    private static final class OpenGroup {
        /** Zero if it does not capture. */
        private final int number;

        private final int start;
        /** The jumps at the ends of its earlier alternatives, whose targets are filled in when the group closes. */
        private final List<Integer> jumps = new ArrayList<>();

        private int alternative;

        OpenGroup(int number, int start, int alternative) {
            this.number = number;
            this.start = start;
            this.alternative = alternative;
        }
    }
}
