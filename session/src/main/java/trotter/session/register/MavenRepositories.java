package trotter.session.register;

import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.transfer.ArtifactTransferException;
import org.eclipse.aether.util.artifact.JavaScopes;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import trotter.language.source.Diagnostic;
import trotter.session.state.Host;

/** Fetches jars with Maven's own resolver, so that the user's repositories, mirrors, proxies and credentials apply. */
final class MavenRepositories {
    private MavenRepositories() {}

    /** The artifact's jar and those of its dependencies. */
    static List<Path> fetch(Artifact wanted, Host host) {
        ContextOverrides.Builder settings = ContextOverrides.create()
                .withUserSettings(true)
                .withBasedirOverride(host.folder())
                .withMavenUserHomeOverride(host.home().resolve(".m2"));
        String installation = host.environment().getOrDefault("MAVEN_HOME", "");
        if (!installation.isEmpty()) {
            settings.withMavenSystemHomeOverride(host.folder().resolve(installation));
        }
        try (var maven = new StandaloneStaticRuntime().create(settings.build())) {
            CollectRequest graph =
                    new CollectRequest(List.of(dependency(wanted)), List.of(), maven.remoteRepositories());
            DependencyRequest request =
                    new DependencyRequest(graph, DependencyFilterUtils.classpathFilter(JavaScopes.RUNTIME));
            return maven
                    .repositorySystem()
                    .resolveDependencies(maven.repositorySystemSession(), request)
                    .getArtifactResults()
                    .stream()
                    .map(result -> result.getArtifact())
                    .filter(artifact -> artifact.getExtension().equals("jar"))
                    .map(artifact -> artifact.getFile().toPath())
                    .toList();
        } catch (DependencyResolutionException | RuntimeException thrown) {
            throw Diagnostic.error("cannot fetch " + wanted, null)
                    .withNote(reason(thrown))
                    .withNote(
                            "check the coordinates, and the repositories in ~/.m2/settings.xml; or REGISTER a downloaded jar")
                    .exception();
        }
    }

    private static Dependency dependency(Artifact wanted) {
        List<Exclusion> exclusions = wanted.exclusions().stream()
                .map(exclusion -> exclusion.split(":", -1))
                .map(parts -> new Exclusion(parts[0], parts[1], "*", "*"))
                .toList();
        return new Dependency(
                new DefaultArtifact(wanted.group(), wanted.name(), wanted.classifier(), "jar", wanted.version()),
                JavaScopes.COMPILE,
                false,
                exclusions);
    }

    /** The innermost message that names a repository or a file. Those around it only say that something failed. */
    private static String reason(Throwable thrown) {
        Throwable cause = thrown.getCause();
        boolean isTransfer = thrown instanceof ArtifactTransferException;
        return cause == null || isTransfer ? String.valueOf(thrown.getMessage()).strip() : reason(cause);
    }
}
