package trotter.engine.builtin.text;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Pieces;
import trotter.engine.builtin.call.Slice;
import trotter.engine.builtin.call.SliceWriter;
import trotter.engine.regex.ByteMatcher;
import trotter.generator.Builtin;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;

/** Functions that extract or replace what a regular expression matches. */
final class RegexFunctions {
    private RegexFunctions() {}

    @Builtin(
            name = "REGEX_EXTRACT",
            options = "whole=false",
            mayFail = true,
            doc =
                    "One group of the first match, or null. Group 0 is the match itself. With `'true'` in DEFINE, the whole text must match.",
            example = "REGEX_EXTRACT('host:8080', ':([0-9]+)', 1)",
            gives = "8080")
    static @Nullable Slice extract(Slice text, Slice pattern, int group, boolean whole, Regexes regexes) {
        ByteMatcher matcher = regexes.of(pattern);
        if (group > matcher.groupCount() || !match(matcher, text, whole)) {
            return null;
        } else if (group < 0) {
            throw new IllegalArgumentException("groups are numbered from 0");
        }
        return groupOf(matcher, group, text);
    }

    @Builtin(
            name = "REGEX_EXTRACT_ALL",
            options = "whole=true",
            returns = "tuple",
            mayFail = true,
            doc =
                    "Every group, or null unless the whole text matches. With `'false'` in DEFINE, the match may lie anywhere.",
            example = "REGEX_EXTRACT_ALL('host:8080', '(.*):(.*)')",
            gives = "(host,8080)")
    static @Nullable Pieces extractAll(Slice text, Slice pattern, boolean whole, Regexes regexes, Pieces groups) {
        ByteMatcher matcher = regexes.of(pattern);
        if (!match(matcher, text, whole)) {
            return null;
        }
        for (int group = 1; group <= matcher.groupCount(); group++) {
            groups.add(groupOf(matcher, group, text));
        }
        return groups;
    }

    @Builtin(
            name = "REGEX_SEARCH",
            returns = "bag",
            schema = "matchesField",
            mayFail = true,
            doc = "The first group of every match, or null if there is none.",
            example = "REGEX_SEARCH('a1 b22', '([0-9]+)')",
            gives = "{(1),(22)}")
    static @Nullable Pieces search(Slice text, Slice pattern, Regexes regexes, Pieces matches) {
        ByteMatcher matcher = regexes.of(pattern);
        if (!match(matcher, text, false)) {
            return null;
        } else if (matcher.groupCount() == 0) {
            throw new IllegalArgumentException("the pattern has no group; put parentheses around the part to keep");
        }
        do {
            matches.add(groupOf(matcher, 1, text));
        } while (matcher.findNext());
        return matches;
    }

    static Field matchesField(Schema arguments) {
        return new Field("bag_0", new BagType(Schema.of(List.of(new Field("match", SimpleType.CHARARRAY)))));
    }

    @Builtin(
            name = "REPLACE",
            mayFail = true,
            doc =
                    "The text with every match of a regular expression replaced, where `$1` stands for a group. A malformed pattern or replacement gives null and a warning. A null replacement gives null only where the pattern matches.",
            example = "REPLACE('2024-03-05', '-0?', '/')",
            gives = "2024/3/5")
    static @Nullable Slice replace(
            Slice text,
            Slice pattern,
            @Nullable Slice replacement,
            Regexes regexes,
            SliceWriter writer,
            CallSite site) {
        ByteMatcher matcher = regexes.orWarn(pattern, site);
        if (matcher == null) {
            return null;
        } else if (!match(matcher, text, false)) {
            return text;
        } else if (replacement == null) {
            return null;
        } else if (!(matcher.takesWholeCharacters() || text.isAscii())
                || !isSimple(replacement, matcher.groupCount())) {
            return replaceDecoded(matcher.pattern(), text.toString(), replacement.toString(), site);
        }
        int kept = text.start();
        do {
            expand(replacement, matcher, text, writer.append(text.data(), kept, matcher.start(0)));
            kept = matcher.end(0);
        } while (matcher.findNext());
        return writer.append(text.data(), kept, text.end()).finish();
    }

    private static @Nullable Slice replaceDecoded(Pattern pattern, String text, String replacement, CallSite site) {
        try {
            return Slice.of(pattern.matcher(text).replaceAll(replacement));
        } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
            site.warn(() -> "gave null: " + CallSite.show(replacement) + " is no valid replacement ("
                    + malformed.getMessage() + ")");
            return null;
        }
    }

    /** Whether it has only plain text and groups of one digit, such as {@code $1}, that the pattern has. */
    private static boolean isSimple(Slice replacement, int groupCount) {
        for (int at = replacement.start(); at < replacement.end(); at++) {
            byte next = replacement.data()[at];
            if (next == '\\'
                    || (next == '$'
                            && (!isDigit(replacement, at + 1, groupCount) || isDigit(replacement, at + 2, 9)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(Slice text, int at, int greatest) {
        return at < text.end() && text.data()[at] >= '0' && text.data()[at] <= '0' + Math.min(greatest, 9);
    }

    /** Writes a simple replacement for the last match in a text. */
    private static void expand(Slice replacement, ByteMatcher matcher, Slice text, SliceWriter writer) {
        byte[] data = replacement.data();
        int plain = replacement.start();
        for (int at = plain; at < replacement.end(); at++) {
            if (data[at] == '$') {
                int group = data[at + 1] - '0';
                writer.append(data, plain, at);
                if (matcher.start(group) >= 0) {
                    writer.append(text.data(), matcher.start(group), matcher.end(group));
                }
                plain = at + 2;
            }
        }
        writer.append(data, plain, replacement.end());
    }

    private static boolean match(ByteMatcher matcher, Slice text, boolean whole) {
        return whole
                ? matcher.matches(text.data(), text.start(), text.end())
                : matcher.find(text.data(), text.start(), text.end());
    }

    private static @Nullable Slice groupOf(ByteMatcher matcher, int group, Slice text) {
        int start = matcher.start(group);
        return start < 0 ? null : text.cut(start, matcher.end(group));
    }
}
