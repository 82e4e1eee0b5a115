package trotter.conformance;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One part of a case: a script, an input file or an expected result. */
record Section(String kind, String path, byte[] content) {
    private static final Set<String> KINDS = Set.of("script", "file", "stdout", "output", "fails", "stderr");

    /** Reads the text that follows the dashes of a section's title. */
    static Section parse(String block) {
        String[] parts = block.split("\n", 2);
        List<String> title = new ArrayList<>(List.of(parts[0].strip().split(" +")));
        boolean escaped = title.remove("escaped");
        if (!KINDS.contains(title.get(0))) {
            throw new IllegalArgumentException("unknown section: " + parts[0]);
        }
        String text = parts.length > 1 ? parts[1].replaceFirst("\n+\\z", "") : "";
        byte[] content = (text.isEmpty() ? "" : text + "\n").getBytes(StandardCharsets.UTF_8);
        return new Section(title.get(0), title.size() > 1 ? title.get(1) : "", escaped ? unescape(content) : content);
    }

    private static byte[] unescape(byte[] content) {
        return Pattern.compile("\\\\(x\\p{XDigit}{2}|[\\\\rtn\n])")
                .matcher(new String(content, StandardCharsets.ISO_8859_1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        switch (escape.group(1).charAt(0)) {
                            case 'x' ->
                                Character.toString(
                                        Integer.parseInt(escape.group(1).substring(1), 16));
                            case 'r' -> "\r";
                            case 't' -> "\t";
                            case 'n' -> "\n";
                            case '\n' -> "";
                            default -> "\\";
                        }))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    String text() {
        return new String(content, StandardCharsets.UTF_8);
    }
}
