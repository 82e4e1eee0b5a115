package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever points into the manual finds what it names. */
class ManualLinksTest {
    private static boolean resolves(Path from, String link) throws IOException {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
        // A heading that occurs twice leaves a link's target to chance.
        return Files.exists(target)
                && (parts.length == 1
                        || Collections.frequency(Page.read(target.toString()).anchors(), parts[1]) == 1);
    }

    @Test
    void everyLinkAndAnchorResolves() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all()) {
            for (String link : page.links()) {
                if (!resolves(Page.ROOT.resolve(page.name()), link)) {
                    broken.add(page.name() + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theContentsListEveryPage() throws IOException {
        assertThat(Page.read("docs/README.md").links())
                .containsAll(Page.all().stream()
                        .map(Page::name)
                        .filter(name -> name.startsWith("docs/") && !name.equals("docs/README.md"))
                        .map(name -> name.substring("docs/".length()))
                        .toList());
    }

    @Test
    void messagesCommentsAndScriptsNamePagesThatExist() throws IOException {
        Pattern mention = Pattern.compile("\\bdocs/[\\w-]+\\.(md|txt)(#[\\w-]+)?");
        List<String> broken = new ArrayList<>();
        for (Path file : sources()) {
            for (String link : mention.matcher(Files.readString(file))
                    .results()
                    .map(MatchResult::group)
                    .toList()) {
                if (!resolves(Page.ROOT.resolve("README.md"), link)) {
                    broken.add(file + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String name : List.of("bin", "scripts", "bench/run", "release/check", "release/assembly.xml", "pom.xml")) {
            sources.addAll(Workspace.files(Page.ROOT.resolve(name)));
        }
        try (Stream<Path> modules = Files.list(Page.ROOT)) {
            for (Path code : modules.map(module -> module.resolve("src/main/java"))
                    .filter(Files::isDirectory)
                    .toList()) {
                sources.addAll(Workspace.files(code));
            }
        }
        return sources;
    }
}
