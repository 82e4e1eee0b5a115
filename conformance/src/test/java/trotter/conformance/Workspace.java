package trotter.conformance;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import trotter.formats.file.LocalFolders;

/** The folder that one case runs in. */
record Workspace(Path folder) implements AutoCloseable {
    /** Where the build puts the published jars. */
    static final Path PUBLISHED = Path.of("target", "published").toAbsolutePath();

    static Workspace create() throws IOException {
        return new Workspace(Files.createTempDirectory("case").toRealPath());
    }

    void prepare(Case test) throws IOException {
        Files.createDirectory(folder.resolve("data"));
        for (Path file : files(Case.RESOURCES.resolve("data"))) {
            Files.copy(file, folder.resolve("data").resolve(file.getFileName()));
        }
        for (Section section : test.sections("script", "file")) {
            Path file = folder.resolve(section.kind().equals("script") ? "script.pig" : section.path());
            Files.createDirectories(file.getParent());
            try (OutputStream out = compressing(file)) {
                out.write(section.content());
            }
            file.toFile().setExecutable(section.text().startsWith("#!"));
        }
        for (String jar : test.words("needs")) {
            Files.createSymbolicLink(folder.resolve(jar), PUBLISHED.resolve(jar));
        }
        for (String jar : test.words("jar")) {
            compileInto(jar);
        }
    }

    void compileInto(String jar) throws IOException {
        try (Workspace classes = create()) {
            List<String> arguments = new ArrayList<>(List.of(
                    "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes.folder.toString()));
            files(folder).stream()
                    .map(Path::toString)
                    .filter(name -> name.endsWith(".java"))
                    .forEach(arguments::add);
            runTool("javac", arguments);
            runTool("jar", List.of("cf", folder.resolve(jar).toString(), "-C", classes.folder.toString(), "."));
        }
    }

    static void runTool(String name, List<String> arguments) throws IOException {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log, true);
        if (ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments.toArray(String[]::new)) != 0) {
            throw new IOException(name + " failed: " + log);
        }
    }

    /** A location's visible files in name order, decompressed. Empty if the location does not exist. */
    Optional<Section> output(String location) throws IOException {
        Path path = folder.resolve(location);
        if (!Files.exists(path)) {
            return Optional.empty();
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (Path file : files(path)) {
            if (file.equals(path) || !file.getFileName().toString().matches("[._].*")) {
                try (InputStream in = decompressing(file)) {
                    in.transferTo(content);
                }
            }
        }
        return Optional.of(new Section("output", location, content.toByteArray()));
    }

    private static OutputStream compressing(Path file) throws IOException {
        OutputStream out = Files.newOutputStream(file);
        return file.toString().endsWith(".gz")
                ? new GZIPOutputStream(out)
                : file.toString().endsWith(".bz2") ? new BZip2CompressorOutputStream(out) : out;
    }

    private static InputStream decompressing(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        return file.toString().endsWith(".gz")
                ? new GZIPInputStream(in)
                : file.toString().endsWith(".bz2") ? new BZip2CompressorInputStream(in, true) : in;
    }

    static List<Path> files(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @Override
    public void close() throws IOException {
        LocalFolders.deleteAll(folder);
    }
}
