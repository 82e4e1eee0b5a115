package trotter.session.completion;

import org.jspecify.annotations.Nullable;

/**
 * Something that can replace the word before the cursor.
 *
 * @param detail the type of a field or a nested alias
 * @param suffix what comes after it as a rule, such as a space or a parenthesis; a prompt types that too
 */
public record Completion(
        String text, Category category, @Nullable String detail, String suffix) {
    /** What an editor shows an icon for. */
    public enum Category {
        KEYWORD,
        ALIAS,
        FIELD,
        FUNCTION,
        PARAMETER,
        SETTING,
        PATH
    }
}
