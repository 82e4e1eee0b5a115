package trotter.session.command;

/** The quoting of commands' words. */
final class WordQuoting {
    private WordQuoting() {}

    static boolean isQuoted(String word) {
        return word.length() >= 2 && word.startsWith("'") && word.endsWith("'");
    }

    /** As in Apache Pig, quotes are part of a path, unless the path holds a space. */
    static String path(String word) {
        return word.contains(" ") ? unquoted(word) : word;
    }

    static String unquoted(String word) {
        return isQuoted(word) ? word.substring(1, word.length() - 1) : word;
    }
}
