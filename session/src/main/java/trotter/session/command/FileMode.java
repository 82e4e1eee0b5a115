package trotter.session.command;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.formats.file.FileSystem;

/** The mode of {@code fs -chmod}: octal, or clauses such as {@code u+x,go-w}. */
record FileMode(String text) {
    private static final String CLAUSE = "([ugoa]*)([-+=])([rwxX]*)";

    static Optional<FileMode> parse(String text) {
        return text.matches("0?[0-7]{3}|" + CLAUSE + "(," + CLAUSE + ")*")
                ? Optional.of(new FileMode(text))
                : Optional.empty();
    }

    /** The permission bits that a file gets. */
    int apply(FileSystem.Details file) {
        if (Character.isDigit(text.charAt(0))) {
            return Integer.parseInt(text, 8);
        }
        int bits = file.permissions();
        Matcher clause = Pattern.compile(CLAUSE).matcher(text);
        while (clause.find()) {
            String rights = clause.group(3).replace("X", file.folder() || (bits & 0111) != 0 ? "x" : "");
            int users = clause.group(1).isEmpty() || clause.group(1).contains("a")
                    ? 0777
                    : mask(clause.group(1), "ugo", 0700, 3);
            int named = users & mask(rights, "rwx", 0444, 1);
            bits = switch (clause.group(2)) {
                case "+" -> bits | named;
                case "-" -> bits & ~named;
                default -> (bits & ~users) | named;
            };
        }
        return bits;
    }

    private static int mask(String letters, String alphabet, int first, int step) {
        return letters.chars()
                .map(letter -> first >> (step * alphabet.indexOf(letter)))
                .reduce(0, (left, right) -> left | right);
    }
}
