package trotter.formats.connector;

import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.FileSystems;
import trotter.formats.file.Place;
import trotter.language.catalog.Location;
import trotter.language.source.ScriptException;

/** Compares the locations of LOADs and STOREs: as paths where they name files, and otherwise, as for a table, by their text. */
public record Locations(FileSystems fileSystems) {
    /** Whether a file or folder is there. */
    public boolean exists(Location location) {
        Place place = real(location);
        try {
            return place != null && place.find() != null;
        } catch (ScriptException unreachable) {
            return false;
        }
    }

    /** Whether a LOAD of one location may read something that a STORE into the other writes. */
    public boolean reads(Location loaded, Location stored) {
        OutputIndex<Location> outputs = new OutputIndex<>(this);
        outputs.add(stored, stored);
        return !outputs.readBy(loaded).isEmpty();
    }

    /** A location's URI without links, or its own text if it names no file. */
    public String identity(Location location) {
        Place place = real(location);
        return place == null ? location.written() : place.uri();
    }

    /** The place that a location names, without links; null if it names no file. */
    public @Nullable Place real(Location location) {
        List<Place> route = route(location);
        return route.isEmpty() ? null : route.get(route.size() - 1);
    }

    /** The {@link Place#route} to a location; empty if it names no file. */
    public List<Place> route(Location location) {
        try {
            return fileSystems.resolve(location.written(), location.folder()).route();
        } catch (ScriptException notFiles) {
            return List.of();
        }
    }
}
