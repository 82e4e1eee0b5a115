package trotter.cli;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.diff.DiffOptions;
import trotter.diff.DiffOptions.Accident;
import trotter.diff.DiffResult;
import trotter.diff.OutputDiff;
import trotter.diff.StoredFormat;
import trotter.formats.format.FormatArguments;
import trotter.language.source.TerminalText;
import trotter.session.Session;
import trotter.session.outcome.Quantities;

/** {@code pig -diff OLD NEW}. It exits as {@code diff} does. */
final class DiffCommand {
    static final int TROUBLE = 2;

    private static final int MOST_IN_LINE = 500;

    private final DiffOptions options;
    private @Nullable DiffResult result;

    DiffCommand(CommandArguments arguments) {
        for (Flag other : List.of(Flag.CHECK, Flag.DRY_RUN, Flag.REPORT)) {
            if (arguments.has(other)) {
                throw CommandArguments.usageError("-" + other.word + " does not work with -diff");
            }
        }
        if (arguments.scripts().size() != 2 || arguments.statements().isPresent()) {
            throw CommandArguments.usageError("-diff needs two outputs, as in: pig -diff old new");
        }
        Set<Accident> strict = EnumSet.noneOf(Accident.class);
        for (String word : String.join(",", arguments.values(Flag.STRICT)).split(",", -1)) {
            if (word.equals("all")) {
                strict.addAll(List.of(Accident.values()));
            } else if (arguments.has(Flag.STRICT)) {
                strict.add(choice(Flag.STRICT, word, List.of(Accident.values())));
            }
        }
        options = new DiffOptions(side(arguments, 0), side(arguments, 1), strict, tolerance(arguments));
    }

    int run(Session session) {
        session.perform(() -> result = new OutputDiff(session.context(), options).run());
        if (result == null) {
            return TROUBLE;
        }
        new PrintStream(session.context().host().out(), true, StandardCharsets.UTF_8).print(text(result));
        return result.isSame() ? 0 : 1;
    }

    private static DiffOptions.Side side(CommandArguments arguments, int index) {
        String format = ofSide(arguments, Flag.FORMAT, index);
        String header = arguments.has(Flag.HEADER)
                ? choice(Flag.HEADER, arguments.value(Flag.HEADER, ""), List.of("old", "new", "both"))
                : "";
        return new DiffOptions.Side(
                arguments.scripts().get(index),
                format == null ? null : choice(Flag.FORMAT, format, List.of(StoredFormat.values())),
                ofSide(arguments, Flag.DELIMITER, index),
                header.equals("both") || header.equals(index == 0 ? "old" : "new"));
    }

    /** A flag that is given once holds for both outputs. */
    private static @Nullable String ofSide(CommandArguments arguments, Flag flag, int index) {
        List<String> values = arguments.values(flag);
        if (values.size() > 2) {
            throw CommandArguments.usageError("give -" + flag.word + " once for both outputs, or once for each");
        }
        return values.isEmpty() ? null : values.get(Math.min(index, values.size() - 1));
    }

    private static <T> T choice(Flag flag, String written, List<T> choices) {
        List<String> words = choices.stream()
                .map(each -> each.toString().toLowerCase(Locale.ROOT))
                .toList();
        int chosen = words.indexOf(written.toLowerCase(Locale.ROOT));
        if (chosen < 0) {
            throw FormatArguments.unknown("a value of -" + flag.word, written, words);
        }
        return choices.get(chosen);
    }

    private static @Nullable Double tolerance(CommandArguments arguments) {
        if (!arguments.has(Flag.TOLERANCE)) {
            return null;
        }
        String written = arguments.value(Flag.TOLERANCE, "");
        if (!written.matches("\\d*\\.?\\d+([eE]-\\d+)?") || Double.parseDouble(written) >= 1) {
            throw CommandArguments.usageError(
                    "-tolerance needs a fraction below 1, such as 1e-9, but was given '" + written + "'");
        }
        return Double.valueOf(written);
    }

    private static String text(DiffResult result) {
        List<String> lines = new ArrayList<>();
        List<DiffResult.Summary> sides = List.of(result.older(), result.newer());
        for (DiffResult.Summary side : sides) {
            lines.add(side.location() + ": " + Quantities.of(side.rows(), "row") + " of " + side.format() + " in "
                    + Quantities.of(side.parts(), "part"));
        }
        lines.addAll(result.layout());
        addRows(result.older(), "< ", lines);
        addRows(result.newer(), "> ", lines);
        if (result.nearRows() > 0) {
            lines.add("The last digits of doubles were ignored in " + Quantities.of(result.nearRows(), "row") + ".");
        }
        lines.add(result.isSame() ? "The outputs are the same." : "The outputs differ.");
        // Tabs stay, since they separate the fields.
        return lines.stream()
                .map(line -> Stream.of(line.split("\t", -1))
                        .map(TerminalText::visible)
                        .collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private static void addRows(DiffResult.Summary side, String mark, List<String> lines) {
        if (side.alone() == 0) {
            return;
        }
        lines.add(Quantities.of(side.alone(), "row") + " only in " + side.location() + ":");
        long rest = side.alone();
        for (DiffResult.Row row : side.first()) {
            lines.add(mark
                    + (row.number() == 0 ? "" : "row " + Quantities.grouped(row.number()) + ": ")
                    + TerminalText.cut(row.text(), MOST_IN_LINE)
                    + (row.times() == 1 ? "" : "  (" + Quantities.of(row.times(), "time") + ")"));
            rest -= row.times();
        }
        if (rest > 0) {
            lines.add(mark + "and " + Quantities.grouped(rest) + " more");
        }
    }
}
