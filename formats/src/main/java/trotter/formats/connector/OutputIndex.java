package trotter.formats.connector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import trotter.formats.file.GlobCoverage;
import trotter.formats.file.InputFiles;
import trotter.formats.file.Place;
import trotter.language.catalog.Location;
import trotter.language.source.ScriptException;

/**
 * Some STOREs by location, so that a LOAD finds those that write its input without a look at each. It follows a STORE's
 * links only once, so use it only while no file changes.
 */
public final class OutputIndex<T> {
    private final Locations locations;
    private final List<T> stores = new ArrayList<>();
    private final NavigableMap<String, List<Integer>> byPlace = new TreeMap<>();
    private final Map<String, List<Integer>> byText = new HashMap<>();

    /** The STOREs whose locations name no file. */
    private final Set<Integer> tables = new HashSet<>();

    public OutputIndex(Locations locations) {
        this.locations = locations;
    }

    public void add(Location stored, T store) {
        Place place = locations.real(stored);
        if (place == null) {
            tables.add(stores.size());
        } else {
            byPlace.computeIfAbsent(GlobCoverage.key(place), absent -> new ArrayList<>())
                    .add(stores.size());
        }
        byText.computeIfAbsent(stored.written(), absent -> new ArrayList<>()).add(stores.size());
        stores.add(store);
    }

    /** The STOREs that write something which a LOAD of this location may read, in the order in which they were added. */
    public List<T> readBy(Location loaded) {
        Set<Integer> found = new TreeSet<>(byText.getOrDefault(loaded.written(), List.of()));
        try {
            if (!byPlace.isEmpty()) {
                GlobCoverage coverage = new InputFiles(loaded, locations.fileSystems()).coverage();
                found.retainAll(tables);
                coverage.overlapping(byPlace).forEach(found::addAll);
            }
        } catch (ScriptException notFiles) {
            // Only the text of the locations can be compared.
        }
        List<T> writers = new ArrayList<>();
        for (int number : found) {
            writers.add(stores.get(number));
        }
        return writers;
    }
}
