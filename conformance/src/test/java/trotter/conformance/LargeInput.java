package trotter.conformance;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What is still promised of a case's results when its input counts as large: the rows, and the order of an ORDER. */
final class LargeInput {
    private static final Pattern PART = Pattern.compile("/part-[mr]-\\d+[.\\w]*$");
    private static final Pattern STATEMENT =
            Pattern.compile("(?im)(?:^|;)\\s*(?:(?<alias>\\w+)\\s*=\\s*(?<operator>\\w+)\\s+(?<input>\\w*)"
                    + "|DUMP\\s+(?<dumped>\\w+)|STORE\\s+(?<stored>\\w+)\\s+INTO\\s+'(?<location>[^']*)')");
    private static final Set<String> ROW_BY_ROW = Set.of("FOREACH", "FILTER", "LIMIT");

    /** By location, with the empty one for standard output. */
    private final Map<String, Boolean> sortedOutputs = new HashMap<>();

    LargeInput(Case test) {
        Map<String, Boolean> sorted = new HashMap<>();
        for (Section script : test.sections("script")) {
            Matcher statement = STATEMENT.matcher(script.text());
            while (statement.find()) {
                if (statement.group("alias") != null) {
                    String operator = statement.group("operator").toUpperCase(Locale.ROOT);
                    sorted.put(
                            statement.group("alias"),
                            operator.equals("ORDER")
                                    || (ROW_BY_ROW.contains(operator)
                                            && sorted.getOrDefault(statement.group("input"), false)));
                } else if (statement.group("dumped") != null) {
                    sortedOutputs.merge("", sorted.getOrDefault(statement.group("dumped"), false), Boolean::logicalAnd);
                } else {
                    sortedOutputs.put(
                            statement.group("location"), sorted.getOrDefault(statement.group("stored"), false));
                }
            }
        }
    }

    Order order(Section result, Order stated) {
        return stated != Order.ANY && sortedOutputs.getOrDefault(result.path(), false) ? Order.ROWS : Order.ANY;
    }

    /** The location that a part file belongs to, since how rows fall into parts is not promised. */
    static String whole(String path) {
        return PART.matcher(path).replaceFirst("");
    }

    /** The expected results, with the part files of each location joined. */
    static List<Section> joinParts(List<Section> results) {
        Set<String> paths = results.stream().map(Section::path).collect(Collectors.toSet());
        Map<String, Section> joined = new LinkedHashMap<>();
        for (Section result : results) {
            String location = whole(result.path());
            if (location.equals(result.path()) || !paths.contains(location)) {
                joined.merge(location, new Section(result.kind(), location, result.content()), LargeInput::concatenate);
            }
        }
        return List.copyOf(joined.values());
    }

    private static Section concatenate(Section first, Section second) {
        byte[] content = ByteBuffer.allocate(first.content().length + second.content().length)
                .put(first.content())
                .put(second.content())
                .array();
        return new Section(first.kind(), first.path(), content);
    }
}
