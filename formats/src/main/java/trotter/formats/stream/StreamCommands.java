package trotter.formats.stream;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.engine.io.StreamCommand;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.formats.format.Destination;
import trotter.formats.format.StreamFormat;
import trotter.formats.process.ProcessEnvironment;
import trotter.formats.text.delimited.PigStreaming;
import trotter.language.catalog.FunctionSpec;
import trotter.language.plan.Command;
import trotter.language.plan.Stream;
import trotter.language.source.Diagnostic;
import trotter.language.type.Caster;

/**
 * Makes STREAM's commands ready to run.
 *
 * @param cacheFolder where the paths of CACHE start, as a path or URI
 * @param userFormats is asked for each format that is not built in
 */
public record StreamCommands(
        ProcessEnvironment processEnvironment,
        FileSystems fileSystems,
        Supplier<String> cacheFolder,
        Function<FunctionSpec, StreamFormat> userFormats) {

    /** Answers {@code Catalog.command}. */
    public Caster check(FunctionSpec input, FunctionSpec output) {
        format(input).checkInput();
        return format(output).checkOutput();
    }

    /**
     * Fails if a file that the command needs is missing.
     *
     * @param store the output that takes its further OUTPUT files and its STDERR log, if any does
     */
    public StreamCommand prepare(Stream stream, @Nullable Destination store) {
        Command command = stream.command();
        Map<String, Place> files = new LinkedHashMap<>();
        for (String path : command.ship()) {
            Place place = existing("SHIP", path, stream);
            files.put(place.name(), place);
        }
        for (String entry : command.cache()) {
            int mark = entry.lastIndexOf('#');
            Place place = existing("CACHE", mark < 0 ? entry : entry.substring(0, mark), stream);
            String name = mark < 0 ? place.name() : entry.substring(mark + 1);
            if (name.isEmpty() || name.contains("/")) {
                throw Diagnostic.error(
                                "'" + entry + "' in CACHE has no plain name after its #",
                                stream.label().span())
                        .withLabel("write CACHE('path#name')")
                        .exception();
            }
            files.put(name, place);
        }
        return new ShellCommand(
                command,
                format(command.input().format()),
                format(command.output().format()),
                stream.input().schema(),
                files,
                store,
                processEnvironment,
                stream.label().span());
    }

    private Place existing(String clause, String path, Stream stream) {
        Place place = fileSystems.resolve(
                path,
                clause.equals("CACHE")
                        ? cacheFolder.get()
                        : processEnvironment.folder().toString());
        if (place.find() == null) {
            throw Diagnostic.error(
                            "the command's " + clause + " names '" + path + "', and there is no such file",
                            stream.label().span())
                    .withNote("looked in " + place.parent().fullName())
                    .exception();
        }
        return place;
    }

    private StreamFormat format(FunctionSpec spec) {
        StreamFormat builtIn = PigStreaming.of(spec);
        return builtIn != null ? builtIn : userFormats.apply(spec);
    }
}
