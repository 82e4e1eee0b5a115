package trotter.language.pattern;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds likely slips in a Joda-Time pattern, such as the minutes in {@code yyyy-mm-dd}. */
public final class DatePatterns {
    private static final String LETTERS = "GCYxweEyDMdaKhHkmsSzZ";
    private static final String HOURS = "HhKk";
    private static final String DATES = "yYxdD";

    /** A run of one letter, with the plain text between it and the run before. */
    private record LetterRun(char letter, String before) {}

    private static final LetterRun NONE = new LetterRun(' ', "");

    private final List<LetterRun> parts = new ArrayList<>();

    private DatePatterns(String pattern) {
        boolean quoted = false;
        int end = 0;
        for (int at = 0; at < pattern.length(); at++) {
            char next = pattern.charAt(at);
            quoted ^= next == '\'';
            if (!quoted && next < 0x80 && Character.isLetter(next)) {
                if (at == 0 || at > end || pattern.charAt(at - 1) != next) {
                    parts.add(new LetterRun(next, pattern.substring(end, at)));
                }
                end = at + 1;
            }
        }
    }

    /** What is wrong and what to write instead, or null if the pattern is plausible. */
    public static @Nullable String advice(String pattern) {
        String unknown = unknownLetter(pattern);
        return unknown != null ? unknown : new DatePatterns(pattern).misusedLetter();
    }

    /** The same, but it reports only a letter that has no meaning in a pattern. */
    public static @Nullable String unknownLetter(String pattern) {
        for (LetterRun part : new DatePatterns(pattern).parts) {
            if (part.before().endsWith("%")) {
                return "a pattern has no % codes; write it like 'yyyy-MM-dd HH:mm:ss'";
            } else if (LETTERS.indexOf(part.letter()) < 0) {
                return "'" + part.letter() + "' stands for nothing in a pattern; "
                        + switch (part.letter()) {
                            case 'X', 'O' -> "write ZZ for an offset such as +02:00, or Z for +0200";
                            case 'V' -> "write ZZZ for a zone such as Europe/Oslo";
                            case 'u' -> "write yyyy for the year, or e for the day of the week";
                            case 'L' -> "write MM or MMM for the month";
                            case 'n', 'f', 'F' -> "write SSS for a fraction of a second";
                            case 'I', 'i' -> "write HH:mm:ss for a time";
                            default -> "plain letters need quotes, as in 'yyyy-MM-dd\\'T\\'HH:mm'";
                        };
            }
        }
        return null;
    }

    private @Nullable String misusedLetter() {
        for (int i = 0; i < parts.size(); i++) {
            LetterRun part = parts.get(i);
            LetterRun previous = i > 0 ? parts.get(i - 1) : NONE;
            LetterRun next = i + 1 < parts.size() ? parts.get(i + 1) : NONE;
            boolean afterHour = is(previous, HOURS);
            boolean inDate = is(previous, DATES) || is(next, DATES);
            if (previous.letter() == 's' && is(part, "sm") && part.before().matches("[.,:]")) {
                return "'" + part.letter() + "' is no fraction of a second; milliseconds are SSS";
            } else if (part.letter() == 'm' && !afterHour && next.letter() != 's' && (has("M") ? inDate : has(DATES))) {
                return "'m' is the minute; the month is MM";
            } else if (part.letter() == 'M'
                    && ((afterHour && !part.before().contains(" ") && !is(next, DATES)) || is(next, "sS"))) {
                return "'M' is the month; the minute is mm";
            } else if (part.letter() == 'S' && previous.letter() == 'm' && !has("s")) {
                return "'S' is a fraction of a second; the second is ss";
            }
        }
        if (has("D") && has("M") && !has("d")) {
            return "'D' is the day of the year; the day of the month is dd";
        } else if (has("x") && has("Md") && !has("w")) {
            return "'x' is the year of the week, which differs around New Year; the year is yyyy";
        } else if (has("hK") && !has("a") && !has("Hk")) {
            return "'h' counts only to 12, and the pattern has no 'a' for AM or PM; the hour of the day is HH";
        } else if (has("Hk") && has("a") && !has("hK")) {
            return "'H' counts to 23 whatever 'a' says; the hour that goes with AM or PM is hh";
        }
        return null;
    }

    private static boolean is(LetterRun part, String letters) {
        return letters.indexOf(part.letter()) >= 0;
    }

    private boolean has(String letters) {
        return parts.stream().anyMatch(part -> is(part, letters));
    }
}
