package trotter.session.command;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.DataFile;
import trotter.formats.file.FileSystem;
import trotter.formats.file.HiddenNames;
import trotter.formats.file.Place;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** A file or folder, which may not exist, under the name that the user gave it. */
record FileArgument(String name, Place place) {
    /** Something done to a file. */
    interface Action<T> {
        T apply(FileSystem fileSystem, String path) throws IOException;
    }

    /** A change made to a file. */
    interface Change {
        void apply(FileSystem fileSystem, String path) throws IOException;
    }

    <T> T read(Action<T> action) {
        return apply("read", action);
    }

    <T> T apply(String verb, Action<T> action) {
        try {
            return action.apply(place.fileSystem(), place.path());
        } catch (IOException failure) {
            throw place.cannot(verb, failure);
        }
    }

    void change(String verb, Change change) {
        try {
            change.apply(place.fileSystem(), place.path());
        } catch (IOException failure) {
            throw place.cannot(verb, failure);
        }
    }

    boolean exists() {
        return find().isPresent();
    }

    boolean isFolder() {
        return find().filter(FileSystem.Details::folder).isPresent();
    }

    /** Fails if nothing is here. */
    FileSystem.Details details() {
        return find().orElseThrow(this::missing);
    }

    private Optional<FileSystem.Details> find() {
        return read((fileSystem, path) -> Optional.ofNullable(fileSystem.details(path)));
    }

    private ScriptException missing() {
        if (WordQuoting.isQuoted(name)) {
            return problem("does not exist", "quotes are part of the path here: write " + WordQuoting.unquoted(name));
        }
        FileArgument parent = parent();
        List<String> neighbours = parent.isFolder() ? parent.read(FileSystem::names) : List.of();
        return Diagnostic.error("'" + name + "' does not exist", null)
                .withNearest(place.name(), neighbours)
                .withNote("looked in " + place.parent().fullName())
                .exception();
    }

    ScriptException problem(String what, @Nullable String fix) {
        return Diagnostic.error("'" + name + "' " + what, null).withLabel(fix).exception();
    }

    FileArgument parent() {
        return new FileArgument(place.parent().toString(), place.parent());
    }

    FileArgument child(String child) {
        return new FileArgument(
                name.equals(".") ? child : name.endsWith("/") ? name + child : name + "/" + child,
                place.resolve(child));
    }

    /** By name, without Hadoop's checksum files, which are not data. */
    List<FileArgument> children() {
        return read(FileSystem::names).stream()
                .filter(child -> !HiddenNames.isChecksum(child))
                .sorted()
                .map(this::child)
                .toList();
    }

    /** Removes the checksums that Hadoop keeps beside a local file, which would be wrong for the next file of its name. */
    void removeChecksums() {
        if (place.isLocal() && new File(place.parent().path(), "." + place.name() + ".crc").isFile()) {
            parent().child("." + place.name() + ".crc").change("remove", FileSystem::delete);
        }
    }

    /** A folder's children, or else this file. */
    List<FileArgument> contents() {
        return details().folder() ? children() : List.of(this);
    }

    /** This and all that is under it, each folder before its contents. Links are not entered. */
    List<FileArgument> tree() {
        List<FileArgument> items = new ArrayList<>(List.of(this));
        if (details().folder() && !details().link()) {
            read(FileSystem::names).forEach(child -> items.addAll(child(child).tree()));
        }
        return items;
    }

    /** Whether the other is this, or is under it, however links spell the two. */
    boolean holds(FileArgument other) {
        return place.real().holds(other.place.real());
    }

    InputStream open() {
        return read((fileSystem, path) -> new DataFile(place, details().bytes()).stream(0));
    }
}
