package trotter.engine.builtin.text;

import trotter.engine.builtin.call.Slice;
import trotter.engine.text.ByteSearch;
import trotter.engine.text.ValueText;
import trotter.generator.Builtin;
import trotter.generator.Default;

/** Functions that look for one text in another. */
final class SearchFunctions {
    private SearchFunctions() {}

    @Builtin(
            name = "INDEXOF",
            doc =
                    "The position of the first occurrence of `part`, or -1. The search begins at `start`, if it is given.",
            example = "INDEXOF('banana', 'an', 2)",
            gives = "3")
    static int indexOf(Slice text, Slice part, @Default("0") int start) {
        int from = text.start() + Math.max(0, Math.min(start, text.length()));
        if (!ByteSearch.isAscii(text.data(), text.start(), from)) {
            return text.toString().indexOf(part.toString(), start);
        }
        int found = ByteSearch.indexOf(text.data(), from, text.end(), part.data(), part.start(), part.end());
        return found < 0 ? -1 : text.unitsBefore(found);
    }

    @Builtin(
            name = "LAST_INDEX_OF",
            doc = "The position of the last occurrence of `part`, or -1.",
            example = "LAST_INDEX_OF('banana', 'a')",
            gives = "5")
    static int lastIndexOf(Slice text, Slice part) {
        for (int at = text.end() - part.length(); at >= text.start(); at--) {
            if (text.hasAt(at, part)) {
                return text.unitsBefore(at);
            }
        }
        return -1;
    }

    @Builtin(
            name = "STARTSWITH",
            doc = "Whether a text starts with another.",
            example = "STARTSWITH('piglet', 'pig')",
            gives = "true")
    static boolean startsWith(Slice text, Slice part) {
        return text.hasAt(text.start(), part);
    }

    @Builtin(
            name = "ENDSWITH",
            doc = "Whether a text ends with another.",
            example = "ENDSWITH('piglet', 'pig')",
            gives = "false")
    static boolean endsWith(Slice text, Slice part) {
        return text.hasAt(text.end() - part.length(), part);
    }

    @Builtin(
            name = "EqualsIgnoreCase",
            doc = "Whether two values print the same, apart from case.",
            example = "EqualsIgnoreCase('Pig', 'PIG')",
            gives = "true")
    static boolean equalsIgnoreCase(Object left, Object right) {
        return ValueText.of(left).equalsIgnoreCase(ValueText.of(right));
    }
}
