package trotter.session.command;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.engine.builtin.Builtins;
import trotter.engine.builtin.FunctionReference;
import trotter.engine.builtin.call.Description;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.CommandKind;
import trotter.language.syntax.Name;

/** What {@code help WORD} prints: a function's entry in the reference, or a topic of {@code help.txt}. */
public final class HelpTopics {
    private final Builtins functions = new Builtins();
    private final Map<String, String> topics = new TreeMap<>();

    /** Each topic starts with a line of {@code ==} and its names. */
    public HelpTopics() {
        try (InputStream in = Objects.requireNonNull(HelpTopics.class.getResourceAsStream("help.txt"))) {
            Pattern.compile("(?m)^== ")
                    .splitAsStream(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .skip(1)
                    .forEach(topic -> {
                        int end = topic.indexOf('\n');
                        for (String name : topic.substring(0, end).split(" ", -1)) {
                            topics.put(name, topic.substring(end + 1).stripTrailing() + "\n");
                        }
                    });
        } catch (IOException thrown) {
            throw new UncheckedIOException(thrown);
        }
        for (CommandKind command : CommandKind.values()) {
            topics.putIfAbsent(command.word().toLowerCase(Locale.ROOT), command.usage() + "\n");
        }
        topics.put(
                "functions",
                wrap(FunctionReference.descriptions().stream()
                        .map(Description::name)
                        .toList()));
        topics.put("topics", wrap(List.copyOf(topics.keySet())));
    }

    List<String> names() {
        return Stream.concat(topics.keySet().stream(), functions.names().stream())
                .toList();
    }

    /** The entry of a function, which is named in its own letter case, or else that of a topic. */
    public Optional<String> find(String name) {
        return function(name).or(() -> Optional.ofNullable(topics.get(name.toLowerCase(Locale.ROOT))));
    }

    String entry(Name word) {
        String name = word.text();
        return find(name)
                .or(() -> functions.names().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .flatMap(this::function))
                .orElseThrow(() -> Diagnostic.error("there is no help on '" + name + "'", word.span())
                        .withNearest(name, names())
                        .withNote("'help topics' and 'help functions' list what there is")
                        .exception());
    }

    /** A line that ends in a full stop is prose, and any other is code. */
    private Optional<String> function(String name) {
        return functions
                .help(name)
                .map(entry -> entry.lines()
                        .map(line -> line.endsWith(".") ? wrap(List.of(line)) : line + "\n")
                        .collect(Collectors.joining()));
    }

    private static String wrap(List<String> words) {
        return (String.join(" ", words) + " ").replaceAll("(.{1,78}) ", "$1\n");
    }
}
