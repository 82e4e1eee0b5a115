package trotter.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A Markdown file of the project, by its path from the root. */
record Page(String name, String text) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern FENCE = Pattern.compile("(?ms)^ *```(\\w*) *([^\n]*)\n(.*?)^ *```$");

    /** A fenced block. Its tag is what follows the language on the opening line. */
    record Block(String place, String language, String tag, String code) {}

    static Page read(String name) throws IOException {
        return new Page(name, Files.readString(ROOT.resolve(name)));
    }

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>();
        for (String name : List.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "conformance/README.md")) {
            pages.add(read(name));
        }
        for (Path file : Workspace.files(ROOT.resolve("docs"))) {
            if (file.toString().endsWith(".md")) {
                pages.add(read(ROOT.relativize(file).toString()));
            }
        }
        return pages;
    }

    List<Block> blocks() {
        return FENCE.matcher(text)
                .results()
                .map(match -> new Block(
                        name + ":" + (text.substring(0, match.start()).lines().count() + 1),
                        match.group(1),
                        match.group(2),
                        match.group(3)))
                .toList();
    }

    List<String> links() {
        return Pattern.compile("]\\(([^)\\s]+)\\)")
                .matcher(prose().replaceAll("`[^`\n]*`", ""))
                .results()
                .map(match -> match.group(1))
                .filter(link -> !link.matches("\\w+://.*"))
                .toList();
    }

    /** The anchor of each heading, as GitHub makes it. */
    List<String> anchors() {
        return prose().lines()
                .filter(line -> line.matches("#+ .*"))
                .map(line -> line.replaceFirst("#+ ", "")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return FENCE.matcher(text).replaceAll("");
    }
}
