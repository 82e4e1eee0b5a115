package trotter.session.register;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.session.state.Host;

/**
 * What {@code ivy://group:name:version[:classifier][?options]} names. The user's own Maven fetches it, so that their
 * repositories, mirrors and credentials apply.
 *
 * @param exclusions each {@code group:name}, where either may be {@code *}
 */
record Artifact(String group, String name, String version, String classifier, List<String> exclusions) {
    static final String SCHEME = "ivy://";

    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath";

    /** Nothing that means anything in XML or to Maven's properties. */
    private static final String PART = "[\\w.*+\\[\\](),-]+";

    static Artifact parse(String written) {
        String[] halves = written.substring(SCHEME.length()).split("\\?", 2);
        if (!halves[0].matches(PART + "(:" + PART + "){2,3}")) {
            throw mistake("'" + written + "' names no artifact");
        }
        String[] parts = halves[0].split(":", -1);
        String classifier = parts.length > 3 ? parts[3] : "";
        List<String> exclusions = new ArrayList<>(List.of("org.apache.pig:pig", "org.apache.hadoop:*"));
        for (String option : halves.length > 1 ? halves[1].split("&", -1) : new String[0]) {
            String value = option.substring(option.indexOf('=') + 1);
            if (option.equalsIgnoreCase("transitive=false")) {
                exclusions.add("*:*");
            } else if (option.matches("classifier=" + PART)) {
                classifier = value;
            } else if (option.matches("exclude=" + PART + "(:" + PART + ")*")) {
                for (String excluded : value.split(",", -1)) {
                    exclusions.add(excluded.contains(":") ? excluded : excluded + ":*");
                }
            } else if (!option.equalsIgnoreCase("transitive=true")) {
                throw mistake("'" + option + "' is not an option of ivy://");
            }
        }
        return new Artifact(
                parts[0], parts[1], parts[2].matches("[*+]|latest\\.\\w+") ? "[0,)" : parts[2], classifier, exclusions);
    }

    /** Its jar and those of its dependencies. */
    List<Path> resolve(Host host, Path folder) {
        Path list = folder.resolve("classpath");
        try {
            Path project = Files.writeString(folder.resolve("pom.xml"), project());
            Process maven = host.process(List.of(
                            "mvn",
                            "--batch-mode",
                            "--quiet",
                            "--file",
                            project.toString(),
                            PLUGIN,
                            "-Dmdep.includeScope=runtime",
                            "-Dmdep.outputFile=" + list))
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
            try {
                if (maven.waitFor() != 0) {
                    throw refusal(new String(Files.readAllBytes(folder.resolve("log")), StandardCharsets.UTF_8));
                }
            } finally {
                maven.destroy();
            }
            return Arrays.stream(Files.readString(list).strip().split(File.pathSeparator, -1))
                    .map(Path::of)
                    .toList();
        } catch (IOException failure) {
            throw Diagnostic.error("cannot fetch " + this + ": " + failure.getMessage(), null)
                    .withNote("ivy:// needs Maven's mvn on the PATH; or download the jar and REGISTER its path")
                    .exception();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    @Override
    public String toString() {
        return group + ":" + name + ":" + version;
    }

    private String project() {
        String excluded = exclusions.stream()
                .map(exclusion -> exclusion.split(":", -1))
                .map(parts -> "<exclusion><groupId>%s</groupId><artifactId>%s</artifactId></exclusion>"
                        .formatted(parts[0], parts[1]))
                .collect(Collectors.joining());
        return """
        <project><modelVersion>4.0.0</modelVersion>
          <groupId>script</groupId><artifactId>script</artifactId><version>1</version>
          <dependencies><dependency>
            <groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><classifier>%s</classifier>
            <exclusions>%s</exclusions>
          </dependency></dependencies>
        </project>
        """.formatted(group, name, version, classifier, excluded);
    }

    private ScriptException refusal(String log) {
        Diagnostic problem = Diagnostic.error("Maven cannot fetch " + this, null);
        for (String line :
                log.lines().filter(text -> text.contains("[ERROR] ")).limit(1).toList()) {
            problem = problem.withNote(line.substring(line.indexOf("[ERROR] ") + "[ERROR] ".length()));
        }
        return problem.withNote("check the coordinates, and the repositories in ~/.m2/settings.xml")
                .exception();
    }

    private static ScriptException mistake(String message) {
        return Diagnostic.error(message, null)
                .withNote(
                        "write ivy://group:name:version, and after a ? any of transitive=false, exclude=group:name and classifier=name, joined by &")
                .exception();
    }
}
