package trotter.engine.builtin;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import trotter.engine.builtin.call.Description;
import trotter.engine.builtin.call.Overload;
import trotter.language.type.Kind;

/** The reference, made from the functions' definitions. */
public final class FunctionReference {
    private static final List<Topic> TOPICS = List.of(
            new Topic("aggregate", "Aggregates"),
            new Topic("text", "Text"),
            new Topic("math", "Numbers"),
            new Topic("datetime", "Dates and times"),
            new Topic("collection", "Tuples, bags and maps"),
            new Topic("bloom", "Bloom filters"),
            new Topic("invoke", "Calling Java methods"));

    private static final String INTRODUCTION = """
            # Built-in functions

            <!-- Generated from the definitions in trotter.engine.builtin. FunctionReferenceTest says how to renew it. -->

            Call a function in any expression, as in `UPPER(name)`. Its name is case-sensitive, and can also be written
            `org.apache.pig.builtin.NAME`. Each entry lists the forms of a function, and then an example with its result.

            - A null argument gives null, unless the entry says otherwise.
            - A number is widened if a form needs that, as from int to long. It is never narrowed or turned into text without a cast.
            - An untyped argument is cast if exactly one form fits.
            - Positions in text start at 0 and count UTF-16 units, as in Java. Regular expressions are Java's.
            - Datetime patterns are Joda-Time's. Text without an offset is read in the zone `pig.datetime.default.tz`.
            """;

    private record Topic(String packageName, String title) {}

    private FunctionReference() {}

    /** Each function under its main name. */
    public static List<Description> descriptions() {
        return BuiltinIndex.names().stream()
                .filter(name -> BuiltinIndex.find(name).description().name().equals(name))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .map(name -> BuiltinIndex.find(name).description())
                .toList();
    }

    /** The page {@code docs/functions.md}. */
    public static String markdown() {
        StringBuilder contents = new StringBuilder("\n| Topic | Functions |\n| --- | --- |\n");
        StringBuilder entries = new StringBuilder();
        for (Topic topic : TOPICS) {
            List<Description> members = descriptions().stream()
                    .filter(entry -> entry.topic().equals(topic.packageName()))
                    .toList();
            contents.append(members.stream()
                    .map(entry -> "[" + entry.name() + "](#" + entry.name().toLowerCase(Locale.ROOT) + ")")
                    .collect(Collectors.joining(" ", "| " + topic.title() + " | ", " |\n")));
            entries.append("\n## " + topic.title() + "\n");
            for (Description entry : members) {
                entries.append("\n### " + entry.name() + "\n\n" + prose(entry) + "\n\n```\n" + usage(entry.name())
                        + examples(entry) + "```\n");
            }
        }
        return INTRODUCTION + contents + entries;
    }

    static String help(String name) {
        Description entry =
                BuiltinIndex.find(BuiltinIndex.find(name).description().name()).description();
        return usage(name) + "\n" + prose(entry).replace("`", "") + "\n" + examples(entry);
    }

    static String signature(String name, Overload overload) {
        return name + overload.signature() + " -> " + (overload.result() == Kind.NULL ? "any" : overload.result());
    }

    static String options(Overload overload) {
        return overload.options().stream()
                .map(option -> "'" + option.split("=", 2)[0] + "'")
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String prose(Description entry) {
        List<String> variants = BuiltinIndex.names().stream()
                .filter(name -> !name.equals(entry.name())
                        && BuiltinIndex.find(name).description().name().equals(entry.name()))
                .toList();
        return entry.doc()
                + (new Builtins().isAddition(entry.name()) ? " It is not in Apache Pig." : "")
                + (variants.isEmpty()
                        ? ""
                        : " Its forms also have names of their own: " + String.join(", ", variants) + ".");
    }

    private static String usage(String name) {
        List<Overload> overloads = BuiltinIndex.find(name).overloads();
        Overload first = overloads.get(0);
        return (first.options().isEmpty() ? "" : "DEFINE f " + name + options(first) + ";\n")
                + overloads.stream()
                        .map(overload -> signature(name, overload) + "\n")
                        .collect(Collectors.joining());
    }

    private static String examples(Description entry) {
        return entry.examples().stream()
                .map(example -> (example.define().isEmpty() ? "" : example.define() + "\n") + example.expression()
                        + "  -- " + example.gives() + "\n")
                .collect(Collectors.joining("", "\n", ""));
    }
}
