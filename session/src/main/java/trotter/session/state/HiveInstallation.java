package trotter.session.state;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import trotter.language.source.Diagnostic;

/**
 * The Hive and HCatalog that the environment names, for {@code -useHCatalog}.
 *
 * @param conf holds hive-site.xml
 */
public record HiveInstallation(Path hive, Path hcatalog, Path conf) {
    /** Where Linux packages put it, with HCatalog beside it. */
    private static final String PACKAGED = "/usr/lib/hive";

    /** Hive's other jars stay out, since some would replace our logging. Not every version has all of these. */
    private static final List<String> LIBRARIES =
            List.of("hive-metastore", "hive-standalone-metastore", "libthrift", "libfb303", "jdo-api");

    public static HiveInstallation of(Host host) {
        Path hive = folder(host, "HIVE_HOME", Path.of(PACKAGED));
        Path inside = hive.resolve("hcatalog");
        return new HiveInstallation(
                hive,
                folder(host, "HCAT_HOME", Files.isDirectory(inside) ? inside : hive.resolveSibling("hive-hcatalog")),
                folder(host, "HIVE_CONF_DIR", hive.resolve("conf")));
    }

    private static Path folder(Host host, String variable, Path usual) {
        String named = host.environment().getOrDefault(variable, "");
        return named.isEmpty() ? usual : host.folder().resolve(named);
    }

    /** The jars that HCatLoader and HCatStorer need. It throws if one is missing that every version has. */
    public List<Path> jars() {
        List<Path> jars = new ArrayList<>(require(hive, "lib", "hive-exec", "HIVE_HOME"));
        for (String name : LIBRARIES) {
            jars.addAll(find(hive.resolve("lib"), name));
        }
        for (String name : List.of("hive-hcatalog-core", "hive-hcatalog-pig-adapter")) {
            jars.addAll(require(hcatalog, "share/hcatalog", name, "HCAT_HOME"));
        }
        return jars;
    }

    /** Adds the folder of hive-site.xml. Tasks do not get that file, which may hold the password of Hive's database. */
    public ClassLoader withConfiguration(ClassLoader parent) {
        try {
            return new URLClassLoader(new URL[] {conf.toUri().toURL()}, parent);
        } catch (MalformedURLException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static List<Path> require(Path home, String inside, String name, String variable) {
        List<Path> found = find(home.resolve(inside), name);
        if (found.isEmpty()) {
            throw Diagnostic.error("-useHCatalog finds no jar of " + name + " in '" + home.resolve(inside) + "'", null)
                    .withLabel("set " + variable + " to the folder that holds " + inside + "/" + name + "-VERSION.jar")
                    .exception();
        }
        return found;
    }

    private static List<Path> find(Path folder, String name) {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(file -> file.matches(name + "(-common)?-\\d.*(?<!-tests|-sources|-core)\\.jar"))
                .sorted()
                .map(folder::resolve)
                .toList();
    }
}
