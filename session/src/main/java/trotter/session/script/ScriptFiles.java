package trotter.session.script;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.formats.file.Place;
import trotter.language.macro.ImportResolver;
import trotter.language.parser.Syntax;
import trotter.language.parser.Token;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.session.state.SessionContext;

/** Finds and reads scripts, parameter files and imports. */
public final class ScriptFiles implements ImportResolver {
    private static final int MOST_BYTES = 16 << 20;

    private final SessionContext context;
    private final Set<String> filesRead = new HashSet<>();

    private final Map<Source, String> paths = new IdentityHashMap<>();
    private final Function<List<String>, List<Path>> jars;
    private Map<String, String> unsaved = Map.of();

    /** @param jars gives the jars that are registered once the given paths are */
    public ScriptFiles(SessionContext context, Function<List<String>, List<Path>> jars) {
        this.jars = jars;
        this.context = context;
    }

    /** Takes an editor's texts, by their absolute paths, in place of what is on disk. */
    public void prefer(Map<String, String> texts) {
        unsaved = texts;
    }

    public Source read(String written) {
        Place place = context.localPlace(context.locate(written, this::exists));
        filesRead.add(place.path());
        String text = unsaved.get(place.path());
        Source source = text == null ? read(place, written) : new Source(place.toString(), text);
        paths.put(source, place.path());
        return source;
    }

    /** The path of each text that {@link #read} gave. */
    public Map<Source, String> paths() {
        return paths;
    }

    private boolean exists(Place place) {
        return unsaved.containsKey(place.path()) || place.find() != null;
    }

    private Source read(Place place, String written) {
        try (InputStream in = Channels.newInputStream(place.fileSystem().open(place.path()))) {
            return decode(place.toString(), in);
        } catch (NoSuchFileException absent) {
            throw place.absent("there is no file '" + written + "'");
        } catch (IOException thrown) {
            throw place.cannot("read", thrown);
        }
    }

    /** The paths that {@link #read} has been asked for. */
    public Set<String> filesRead() {
        return filesRead;
    }

    /** The script that runs before any other, if there is one. */
    public Optional<String> bootScript() {
        String chosen = context.settings().text(Setting.BOOT_SCRIPT);
        Path file = chosen.isEmpty()
                ? context.host().home().resolve(".pigbootup")
                : context.host().folder().resolve(chosen);
        return Files.isRegularFile(file) ? Optional.of("file:" + file) : Optional.empty();
    }

    /** Writes a file next to a script, whose name it extends. */
    public void writeBeside(String script, String extension, String text) {
        Place place = context.localPlace(script + extension);
        try {
            if (place.find() != null) {
                place.fileSystem().delete(place.path());
            }
            try (OutputStream out = place.fileSystem().create(place.path())) {
                out.write(text.getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException thrown) {
            throw place.cannot("write", thrown);
        }
    }

    @Override
    public Source find(String path, @Nullable String searchPath, List<String> registered) {
        context.restrictions().require("import", null);
        Source file = search(path, searchPath, registered);
        context.observer().scriptImported(file);
        return file;
    }

    private Source search(String path, @Nullable String searchPath, List<String> registered) {
        List<String> folders = new ArrayList<>(List.of("."));
        if (!path.startsWith("/") && !path.contains(":/")) {
            folders.addAll(List.of(
                    Objects.requireNonNullElse(searchPath, context.settings().text(Setting.IMPORT_PATH))
                            .split(",")));
        }
        for (String folder : folders) {
            String candidate = folder.equals(".") || folder.isBlank() ? path : folder.strip() + "/" + path;
            if (exists(context.localPlace(candidate))) {
                return read(candidate);
            }
        }
        return jars.apply(registered).stream()
                .flatMap(jar -> inJar(context.localPlace("file:" + jar), path).stream())
                .findFirst()
                .orElseGet(() -> read(path));
    }

    private Optional<Source> inJar(Place jar, String path) {
        if (!jar.name().endsWith(".jar") || jar.find() == null) {
            return Optional.empty();
        }
        try (ZipInputStream entries =
                new ZipInputStream(Channels.newInputStream(jar.fileSystem().open(jar.path())))) {
            for (ZipEntry entry; (entry = entries.getNextEntry()) != null; ) {
                if (path.equals(entry.getName()) || path.equals("/" + entry.getName())) {
                    return Optional.of(decode(jar + "!/" + entry.getName(), entries));
                }
            }
            return Optional.empty();
        } catch (IOException thrown) {
            throw jar.cannot("read", thrown);
        }
    }

    /** Reads in steps, because a pipe has no size to ask for. */
    public Source decode(String name, InputStream in) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        for (int count; (count = in.read(buffer)) >= 0; ) {
            bytes.write(buffer, 0, count);
            if (bytes.size() > MOST_BYTES) {
                throw Diagnostic.error("'" + name + "' is larger than 16 MB, which is the limit for a script", null)
                        .exception();
            }
        }
        String text = bytes.toString(StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0) {
            throw Diagnostic.error("'" + name + "' is not UTF-8 text", null)
                    .withLabel("if it is UTF-16, save it again as UTF-8")
                    .exception();
        }
        Source source = new Source(name, text);
        if (!Arrays.equals(text.getBytes(StandardCharsets.UTF_8), bytes.toByteArray())) {
            checkEncoding(source);
        }
        return source;
    }

    /** Reports the first character that was not valid UTF-8. Those in comments, where they are most common, are harmless. */
    public void checkEncoding(Source source) {
        if (source.text().indexOf('\uFFFD') < 0) {
            return;
        }
        for (Token token : Syntax.tokens(source.text())) {
            int offset = source.text().substring(token.start(), token.end()).indexOf('\uFFFD');
            if (offset >= 0 && token.kind() != Token.Kind.COMMENT) {
                Diagnostic problem = Diagnostic.error(
                                "this character is not valid UTF-8",
                                new Span(source, token.start() + offset, token.start() + offset + 1))
                        .withLabel("save the file as UTF-8");
                if (Check.ENCODING.stops(context.settings())) {
                    throw problem.exception();
                }
                context.observer().warned(problem.withSeverity(Diagnostic.Severity.WARNING));
                return;
            }
        }
    }
}
