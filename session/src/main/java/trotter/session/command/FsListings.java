package trotter.session.command;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.formats.file.FileSystem;
import trotter.formats.file.Wildcards;
import trotter.session.state.Results;

/** The {@code fs} commands that describe files, in Hadoop's layout. */
final class FsListings {
    private final FsCommand.Call call;
    private final Results results;

    FsListings(FsCommand.Call call, Results results) {
        this.call = call;
        this.results = results;
    }

    void ls(Item item) {
        boolean opened = item.isFolder() && !call.has("-d");
        boolean recursive = opened && (call.has("-R") || call.command() == FsCommand.LSR);
        List<Item> items = new ArrayList<>(
                !opened
                        ? List.of(item)
                        : recursive
                                ? item.children().stream()
                                        .flatMap(child -> child.tree().stream())
                                        .toList()
                                : item.children());
        if (call.has("-t") || call.has("-S")) {
            items.sort(Comparator.comparingLong(listed -> call.has("-t")
                    ? -listed.details().modified()
                    : -listed.details().bytes()));
        }
        if (call.has("-r")) {
            Collections.reverse(items);
        }
        if (opened && !recursive && !items.isEmpty() && !call.has("-C")) {
            results.println("Found " + items.size() + " items");
        }
        items.forEach(listed -> results.println(call.has("-C") ? listed.name() : longLine(listed)));
    }

    private String longLine(Item item) {
        FileSystem.Details details = item.details();
        return String.format(
                Locale.ROOT,
                "%s%s %3s %s %s %10s %s %s",
                details.folder() ? "d" : "-",
                details.permissionLetters(),
                details.folder() ? "-" : "1",
                details.owner(),
                details.group(),
                size(details.bytes()),
                time(details, "yyyy-MM-dd HH:mm", ZoneId.systemDefault()),
                item.name());
    }

    void du(Item item) {
        for (Item part : call.has("-s") || call.command() == FsCommand.DUS ? List.of(item) : item.contents()) {
            String size = size(bytes(part.tree()));
            results.println(size + "  " + size + "  " + part.name());
        }
    }

    void df(List<Item> items) {
        String layout = "%-10s %14s %14s %14s %5s";
        results.println(String.format(Locale.ROOT, layout, "Filesystem", "Size", "Used", "Available", "Use%"));
        for (Item item : items) {
            FileSystem.Space space = item.read(FileSystem::space);
            results.println(String.format(
                    Locale.ROOT,
                    layout,
                    item.place().fileSystem().uri("/"),
                    size(space.total()),
                    size(space.used()),
                    size(space.available()),
                    Math.round(100.0 * space.used() / space.total()) + "%"));
        }
    }

    void count(Item item) {
        List<Item> tree = item.tree();
        long folders = tree.stream().filter(Item::isFolder).count();
        results.println(String.format(
                Locale.ROOT,
                "%12s %12s %18s %s",
                size(folders),
                size(tree.size() - folders),
                size(bytes(tree)),
                item.name()));
    }

    void stat(Item item) {
        String format = call.hasFormat() ? call.operands().get(0) : "%y";
        FileSystem.Details details = item.details();
        results.println(Pattern.compile("%(.)")
                .matcher(format)
                .replaceAll(field -> Matcher.quoteReplacement(
                        switch (field.group(1)) {
                            case "a" -> Integer.toOctalString(details.permissions());
                            case "A" -> details.permissionLetters();
                            case "b" -> Long.toString(details.bytes());
                            case "F" -> details.folder() ? "directory" : "regular file";
                            case "g" -> details.group();
                            case "n" -> item.place().name();
                            case "r" -> "1";
                            case "u" -> details.owner();
                            case "y" -> time(details, "yyyy-MM-dd HH:mm:ss", ZoneOffset.UTC);
                            case "Y" -> Long.toString(details.modified());
                            default -> field.group(1);
                        })));
    }

    void find(List<Item> roots) {
        List<String> tests = call.operands().stream()
                .dropWhile(word -> !word.startsWith("-"))
                .filter(word -> !word.equals("-print"))
                .toList();
        if (!tests.isEmpty()
                && (tests.size() != 2 || !List.of("-name", "-iname").contains(tests.get(0)))) {
            throw call.mistake("fs -find takes one -name or -iname test");
        }
        UnaryOperator<String> fold = name -> tests.contains("-iname") ? name.toLowerCase(Locale.ROOT) : name;
        roots.stream()
                .flatMap(root -> root.tree().stream())
                .filter(item -> tests.isEmpty()
                        || Wildcards.matches(
                                fold.apply(Words.unquoted(tests.get(1))),
                                fold.apply(item.place().name())))
                .forEach(item -> results.println(item.name()));
    }

    private static long bytes(List<Item> items) {
        return items.stream()
                .map(Item::details)
                .filter(details -> !details.folder())
                .mapToLong(FileSystem.Details::bytes)
                .sum();
    }

    private String size(long bytes) {
        int power = call.has("-h") && bytes > 0 ? (63 - Long.numberOfLeadingZeros(bytes)) / 10 : 0;
        return power == 0
                ? Long.toString(bytes)
                : String.format(Locale.ROOT, "%.1f %c", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
    }

    private static String time(FileSystem.Details details, String pattern, ZoneId zone) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(Instant.ofEpochMilli(details.modified()).atZone(zone));
    }
}
