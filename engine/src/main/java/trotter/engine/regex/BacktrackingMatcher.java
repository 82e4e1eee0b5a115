package trotter.engine.regex;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.ByteSearch;

/**
 * Matches simple patterns, as most in scripts are, directly on bytes, backtracking in Java's order. Text beyond ASCII
 * goes to Java's matcher if the pattern could tell its characters from their bytes.
 *
 * <p>It is kept for its speed. With {@link JavaMatcher} alone, a whole run of the benchmark's web-log workload on 160
 * MB takes 1.35 times the user CPU time, and one of strings on 200 MB 1.06 times (medians of five alternating runs).
 */
final class BacktrackingMatcher implements ByteMatcher {
    private final Instruction[] instructions;
    private final JavaMatcher javaMatcher;
    private final boolean needsAscii;
    /** Whether a match can skip a group, so that the marks of a failed alternative must be undone. */
    private final boolean forks;
    /** The first instruction that looks at the text. */
    private final @Nullable Instruction opening;

    private final int[] marks;
    private byte[] data = {};
    private int from;
    private int to;
    private boolean whole;
    private boolean usesJava;

    BacktrackingMatcher(Instruction[] instructions, JavaMatcher javaMatcher) {
        this.instructions = instructions;
        this.javaMatcher = javaMatcher;
        marks = new int[2 * javaMatcher.groupCount() + 2];
        boolean wide = false;
        boolean consumes = false;
        boolean forked = false;
        for (Instruction instruction : instructions) {
            wide |= (instruction instanceof Instruction.Repeat run && run.wide())
                    || (instruction instanceof Instruction.Anchor anchor && !anchor.atStart());
            forked |= instruction instanceof Instruction.Fork;
            consumes |= !forked
                    && (instruction instanceof Instruction.LiteralBytes
                            || (instruction instanceof Instruction.Repeat run && run.least() > 0));
        }
        forks = forked;
        needsAscii = wide || !consumes;
        opening = firstTest(0);
    }

    @Override
    public Pattern pattern() {
        return javaMatcher.pattern();
    }

    @Override
    public boolean takesWholeCharacters() {
        return !needsAscii;
    }

    @Override
    public boolean matches(byte[] text, int start, int end) {
        return reset(text, start, end, true) ? matchFrom(start, 0, 0) : javaMatcher.matches(text, start, end);
    }

    @Override
    public boolean find(byte[] text, int start, int end) {
        return reset(text, start, end, false) ? search(start) : javaMatcher.find(text, start, end);
    }

    @Override
    public boolean findNext() {
        return usesJava ? javaMatcher.findNext() : search(Math.max(marks[1], marks[0] + 1));
    }

    @Override
    public int groupCount() {
        return marks.length / 2 - 1;
    }

    @Override
    public int start(int group) {
        return usesJava ? javaMatcher.start(group) : marks[2 * group];
    }

    @Override
    public int end(int group) {
        return usesJava ? javaMatcher.end(group) : marks[2 * group + 1];
    }

    /** Starts on a new text, and returns false if it must go to Java's matcher. */
    private boolean reset(byte[] text, int start, int end, boolean matchesWhole) {
        data = text;
        from = start;
        to = end;
        whole = matchesWhole;
        usesJava = needsAscii && !ByteSearch.isAscii(text, start, end);
        return !usesJava;
    }

    private boolean search(int start) {
        // A literal that comes first has been compared by the time a candidate is found.
        int known = (opening instanceof Instruction.LiteralBytes literal && instructions[0] == opening)
                ? literal.bytes().length
                : 0;
        for (int at = candidate(start); at >= 0; at = candidate(at + 1)) {
            if (matchFrom(at, known == 0 ? 0 : 1, known)) {
                return true;
            }
        }
        return false;
    }

    /** The next place where a match may start, or -1. */
    private int candidate(int start) {
        int at = start;
        if (opening instanceof Instruction.LiteralBytes literal) {
            return ByteSearch.indexOf(data, at, to, literal.bytes(), 0, literal.bytes().length);
        } else if (opening instanceof Instruction.Anchor anchor && anchor.atStart()) {
            return at == from ? at : -1;
        } else if (opening instanceof Instruction.Repeat run && run.least() > 0) {
            while (at < to && !run.members()[data[at] & 0xFF]) {
                at++;
            }
        }
        return at <= to ? at : -1;
    }

    private boolean matchFrom(int start, int instructionsDone, int bytesDone) {
        if (forks) {
            Arrays.fill(marks, -1);
        }
        marks[0] = start;
        return match(instructionsDone, start + bytesDone);
    }

    private boolean match(int firstInstruction, int start) {
        int at = start;
        for (int index = firstInstruction; index < instructions.length; index++) {
            Instruction instruction = instructions[index];
            if (instruction instanceof Instruction.LiteralBytes literal) {
                int length = literal.bytes().length;
                if (length > to - at || !ByteSearch.standsAt(data, at, literal.bytes(), 0, length)) {
                    return false;
                }
                at += length;
            } else if (instruction instanceof Instruction.Mark mark) {
                marks[mark.slot()] = at;
                if (forks) {
                    return match(index + 1, at) || unmark(mark);
                }
            } else if (instruction instanceof Instruction.Fork fork) {
                if (mayStart(firstTest(index + 1), at) && match(index + 1, at)) {
                    return true;
                }
                index += fork.skipped();
            } else if (instruction instanceof Instruction.Jump jump) {
                index += jump.skipped();
            } else if (instruction instanceof Instruction.Repeat run) {
                int end = endOf(run, at, run.greed() == Instruction.Greed.LAZY ? run.least() : run.most());
                if (end - at < run.least()) {
                    return false;
                } else if (run.greed() == Instruction.Greed.LAZY) {
                    return grow(run, index + 1, at, end);
                } else if (run.greed() == Instruction.Greed.GREEDY) {
                    return shrink(index + 1, at + run.least(), end);
                }
                at = end;
            } else if (((Instruction.Anchor) instruction).atStart() ? at != from : !isAtEnd(at)) {
                return false;
            }
        }
        marks[1] = at;
        return !whole || at == to;
    }

    private boolean unmark(Instruction.Mark mark) {
        marks[mark.slot()] = -1;
        return false;
    }

    private int endOf(Instruction.Repeat run, int start, int most) {
        boolean[] members = run.members();
        byte[] text = data;
        int limit = start + Math.min(most, to - start);
        int at = start;
        while (at < limit && members[text[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private boolean shrink(int next, int shortest, int longest) {
        Instruction following = firstTest(next);
        for (int at = longest; at >= shortest; at--) {
            if (mayStart(following, at) && match(next, at)) {
                return true;
            }
        }
        return false;
    }

    private boolean grow(Instruction.Repeat run, int next, int start, int shortest) {
        Instruction following = firstTest(next);
        for (int at = shortest; !(mayStart(following, at) && match(next, at)); at++) {
            if (at == to || at - start == run.most() || !run.members()[data[at] & 0xFF]) {
                return false;
            }
        }
        return true;
    }

    private boolean mayStart(@Nullable Instruction instruction, int at) {
        return !(instruction instanceof Instruction.LiteralBytes literal)
                || (at < to && data[at] == literal.bytes()[0]);
    }

    private @Nullable Instruction firstTest(int start) {
        for (int index = start; index < instructions.length; index++) {
            if (!(instructions[index] instanceof Instruction.Mark)) {
                return instructions[index];
            }
        }
        return null;
    }

    /** Java's {@code $} also matches before a last line end, though not inside a CRLF. */
    private boolean isAtEnd(int at) {
        return switch (to - at) {
            case 0 -> true;
            case 1 -> data[at] == '\r' || (data[at] == '\n' && (at == from || data[at - 1] != '\r'));
            case 2 -> data[at] == '\r' && data[at + 1] == '\n';
            default -> false;
        };
    }
}
