package trotter.language.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;

/**
 * A STREAM command in DEFINE, with its options.
 *
 * @param command the text between the backticks
 * @param ship null without a SHIP clause
 * @param errorFolder the folder in {@code STDERR('folder' LIMIT n)}
 */
public record CommandClause(
        Name command,
        List<Channel> inputs,
        List<Channel> outputs,
        @Nullable List<Name> ship,
        List<Name> cache,
        @Nullable Name errorFolder,
        @Nullable Integer errorLimit,
        Span span) {
    /**
     * One item of INPUT or OUTPUT.
     *
     * @param file null for {@code stdin} or {@code stdout}
     */
    public record Channel(@Nullable Name file, @Nullable FunctionClause using, Span span) {}
}
