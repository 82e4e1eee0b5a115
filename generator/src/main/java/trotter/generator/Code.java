package trotter.generator;

import java.util.Collection;
import java.util.Locale;

/** Small pieces of Java source. */
final class Code {
    private Code() {}

    static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    static String list(Collection<String> expressions) {
        return "java.util.List.of(" + String.join(", ", expressions) + ")";
    }

    static String texts(Collection<String> texts) {
        return list(texts.stream().map(Code::quote).toList());
    }

    static String kind(String name) {
        return "Kind." + name.toUpperCase(Locale.ROOT);
    }

    /** A type as {@link Form#takes} spells it. */
    static String type(String name) {
        if (name.equals("any")) {
            return "null";
        }
        return name.startsWith("{") ? "Signature.bagOf(" + kind(fieldOf(name)) + ")" : "Type.of(" + kind(name) + ")";
    }

    /** The {@code int} of {@code {(int)}}. */
    static String fieldOf(String bag) {
        return bag.substring(2, bag.length() - 2);
    }
}
