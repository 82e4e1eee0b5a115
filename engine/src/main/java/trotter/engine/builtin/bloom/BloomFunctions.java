package trotter.engine.builtin.bloom;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.builtin.call.Overload;
import trotter.engine.builtin.call.Slice;
import trotter.engine.function.Accumulator;
import trotter.engine.io.RemoteInput;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NumberBuilder;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.generator.PerCall;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;

/** BuildBloom and Bloom. */
final class BloomFunctions {
    private BloomFunctions() {}

    @Builtin(
            name = "BuildBloom",
            forms = @Form(takes = "bag keys"),
            options = {"hash", "keys or fixed", "rate or bits", "hashes"},
            returns = "bytearray",
            schema = "filterField",
            mayFail = true,
            doc =
                    "A Bloom filter of the bag's rows, in Hadoop's format. DEFINE gives the hash, `'jenkins'` or `'murmur'`, and then either the expected number of keys and the rate of false positives, or `'fixed'` and the numbers of bits and hashes.",
            define = "DEFINE build BuildBloom('jenkins', 'fixed', '64', '2');",
            example = "SIZE(build({(1), (2)}))",
            gives = "21")
    static Accumulator build(CallSite site) {
        return new Filters(site);
    }

    static Field filterField(Schema arguments, List<String> options) {
        FilterShape unused = FilterShape.of(options);
        return Overload.plainResult(Kind.BYTEARRAY);
    }

    @Builtin(
            name = "Bloom",
            forms = @Form(takes = "any first, any others..."),
            options = "location",
            returns = "boolean",
            pure = false,
            mayFail = true,
            doc =
                    "Whether a key may be in a filter from BuildBloom. The filter is the first argument, unless DEFINE names the folder where it was stored.",
            define = "DEFINE build BuildBloom('murmur', '100', '0.001');",
            example = "Bloom(build({('pig'), ('cow')}), 'pig')",
            gives = "true")
    static Vector mayHold(Batch arguments, StoredFilter stored, CallSite site) {
        BytesVector given = stored.filter == null ? site.text(arguments.column(0), Kind.BYTEARRAY) : null;
        Batch keys = arguments.tail(given == null ? 0 : 1);
        Slice filter = stored.filter == null ? new Slice() : stored.filter;
        NumberBuilder truths = new NumberBuilder(Kind.BOOLEAN, keys.size());
        for (int row = 0; row < keys.size(); row++) {
            byte[] key = FilterShape.keyOf(keys, row);
            if (key == null || (given != null && given.isNull(row))) {
                truths.addNull();
                continue;
            }
            try {
                truths.addLong(
                        FilterShape.read(given == null ? filter : filter.pointAt(given, row))
                                        .mayHold(filter, key)
                                ? 1
                                : 0);
            } catch (IllegalArgumentException damaged) {
                throw site.failure(arguments, row, damaged);
            }
        }
        return truths.build();
    }

    @PerCall
    static final class StoredFilter {
        private final @Nullable Slice filter;

        StoredFilter(CallSite site) {
            String location = site.option(0, null);
            filter = location == null ? null : read(location, site);
        }

        private static Slice read(String location, CallSite site) {
            try {
                byte[] bytes = firstFile(location, site.task().settings());
                return new Slice().pointAt(bytes, 0, bytes.length);
            } catch (IOException | UncheckedIOException | java.nio.file.InvalidPathException unreadable) {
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
                return Files.readAllBytes(paths.filter(StoredFilter::holdsData)
                        .sorted()
                        .findFirst()
                        .orElseThrow(IOException::new));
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
}
