package trotter.engine.builtin.bloom;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Slice;
import trotter.engine.io.RemoteInput;
import trotter.generator.PerCall;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;

/** The filter in the folder that the DEFINE of Bloom names. */
@PerCall
final class StoredFilter {
    private final @Nullable Slice filter;

    StoredFilter(CallSite site) {
        String location = site.option(0, null);
        filter = location == null ? null : read(location, site);
    }

    /** Null if the DEFINE names none. */
    @Nullable
    Slice filter() {
        return filter;
    }

    private static Slice read(String location, CallSite site) {
        try {
            byte[] bytes = firstFile(location, site.task().settings());
            return new Slice().pointAt(bytes, 0, bytes.length);
        } catch (IOException | UncheckedIOException | InvalidPathException unreadable) {
            throw Diagnostic.error("Bloom cannot read a filter at '" + location + "'", site.span())
                    .withNote("STORE the result of BuildBloom there first, and follow that STORE with 'exec;'")
                    .exception();
        }
    }

    private static byte[] firstFile(String location, Settings settings) throws IOException {
        String folder = settings.text(Setting.WORKING_FOLDER);
        if (location.contains(":/") || folder.contains(":/")) {
            RemoteInput remote = ServiceLoader.load(RemoteInput.class, RemoteInput.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(IOException::new);
            return Optional.ofNullable(remote.firstFile(location, settings)).orElseThrow(IOException::new);
        }
        try (Stream<Path> paths = Files.walk(Path.of(folder).resolve(location), 1)) {
            return Files.readAllBytes(
                    paths.filter(StoredFilter::holdsData).sorted().findFirst().orElseThrow(IOException::new));
        }
    }

    private static boolean holdsData(Path path) {
        String name = String.valueOf(path.getFileName());
        return !name.startsWith(".")
                && !name.startsWith("_")
                && path.toFile().isFile()
                && path.toFile().length() > 0;
    }
}
