package trotter.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A script with its inputs and results. The module's README gives the format. */
record Case(String id, List<String> headers, List<Section> sections) {
    static final Path RESOURCES = Path.of("src/test/resources").toAbsolutePath();

    static List<Case> all() throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(RESOURCES.resolve("cases"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".cases"))
                    .sorted()
                    .toList()) {
                String topic = file.getFileName().toString().replace(".cases", "");
                Arrays.stream(("\n" + Files.readString(file)).split("(?<=\n)=== "))
                        .skip(1)
                        .forEach(block -> cases.add(parse(topic, block)));
            }
        }
        return cases;
    }

    static Case parse(String topic, String block) {
        List<String> parts = List.of(block.split("(?<=\n)--- "));
        List<String> head = parts.get(0).strip().lines().toList();
        return new Case(
                topic + "/" + head.get(0),
                head.subList(1, head.size()),
                parts.stream().skip(1).map(Section::parse).toList());
    }

    Optional<String> header(String key) {
        return headers.stream()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.substring(key.length() + 1).strip())
                .findFirst();
    }

    /** A header's words, split and unquoted as a shell would. */
    List<String> words(String key) {
        Pattern piece = Pattern.compile("'([^']*)'|\"((?:\\\\.|[^\"\\\\])*)\"|\\\\(.)|([^\\s'\"\\\\]+)");
        return Pattern.compile("(?:" + piece + ")+")
                .matcher(header(key).orElse(""))
                .results()
                .map(word -> piece.matcher(word.group())
                        .replaceAll(part -> Matcher.quoteReplacement(
                                part.group(1) != null
                                        ? part.group(1)
                                        : part.group(2) != null
                                                ? part.group(2).replaceAll("\\\\([\"\\\\])", "$1")
                                                : part.group(3) != null ? part.group(3) : part.group(4))))
                .toList();
    }

    List<Section> sections(String... kinds) {
        return sections.stream()
                .filter(section -> List.of(kinds).contains(section.kind()))
                .toList();
    }
}
