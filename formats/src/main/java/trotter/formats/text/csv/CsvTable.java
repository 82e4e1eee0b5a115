package trotter.formats.text.csv;

import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.check.Header;
import trotter.language.source.Diagnostic;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/**
 * The columns of a CSV input, as its first files show them.
 *
 * @param header the first file's names, and then those that later files add
 * @param targets what each column is read as, unless AS says otherwise
 */
record CsvTable(List<String> header, List<@Nullable String> names, List<CsvValues.Target> targets)
        implements Serializable {
    /** The schema of a LOAD. */
    Schema schema(Schema declared) {
        int[] columns = declared.known() ? columnsOf(declared) : null;
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < (columns == null ? header.size() : columns.length); i++) {
            int column = columns == null ? i : columns[i];
            fields.add(new Field(names.get(column), targets.get(column).type()));
        }
        return LoadSchemas.merge(Schema.of(fields), declared, "the file");
    }

    /** The column of each field. AS picks columns by name if they all have one, and otherwise renames them in order. */
    int[] columnsOf(Schema schema) {
        int[] columns = new int[schema.size()];
        BitSet taken = new BitSet();
        String unknown = null;
        String moved = null;
        for (int i = 0; i < columns.length; i++) {
            String name = schema.fields().get(i).name();
            columns[i] =
                    i < names.size() && Objects.equals(name, names.get(i)) ? i : name == null ? -1 : columnOf(name);
            if (columns[i] < 0 || taken.get(columns[i])) {
                unknown = unknown == null ? LoadSchemas.nameAt(schema, i) : unknown;
            } else {
                taken.set(columns[i]);
                moved = columns[i] == i ? moved : name;
            }
        }
        if (unknown == null) {
            return columns;
        } else if (moved != null || columns.length != header.size()) {
            throw Diagnostic.error(
                            "'" + unknown + "' is not in the header, so fields go by position, but "
                                    + (moved != null
                                            ? "'" + moved + "' is in another column"
                                            : "the file has " + LoadSchemas.count(header.size(), "column")),
                            null)
                    .withLabel("in AS, pick columns by the header's names, or name them all in order")
                    .withNote("the file's fields: " + schema(Schema.UNKNOWN))
                    .exception();
        }
        Arrays.setAll(columns, i -> i);
        return columns;
    }

    /** The column of a field's name, a header's name or a position such as {@code $2}; or -1. */
    int columnOf(String name) {
        if (names.contains(name)) {
            return names.indexOf(name);
        } else if (name.matches("\\$\\d{1,9}")) {
            int position = Integer.parseInt(name.substring(1));
            return position < header.size() ? position : -1;
        }
        return match(List.of(name), header)[0];
    }

    /**
     * For each name, its place among others, or -1. Equal names pair up in order. Those that are left may differ in
     * letter case, spaces and punctuation.
     */
    static int[] match(List<String> names, List<String> others) {
        int[] places = new int[names.size()];
        Arrays.fill(places, -1);
        BitSet taken = new BitSet();
        for (int pass = 0; pass < 2 && taken.cardinality() < Math.min(places.length, others.size()); pass++) {
            Map<String, Queue<Integer>> free = new HashMap<>();
            for (int i = taken.nextClearBit(0); i < others.size(); i = taken.nextClearBit(i + 1)) {
                free.computeIfAbsent(key(others.get(i), pass), absent -> new ArrayDeque<>())
                        .add(i);
            }
            for (int i = 0; i < places.length; i++) {
                Queue<Integer> found = places[i] < 0 ? free.get(key(names.get(i), pass)) : null;
                if (found != null && !found.isEmpty()) {
                    places[i] = found.remove();
                    taken.set(places[i]);
                }
            }
        }
        return places;
    }

    private static String key(String name, int pass) {
        String loose = pass == 0 ? "" : Header.comparable(Normalizer.normalize(name, Normalizer.Form.NFC));
        return loose.isEmpty() ? name : loose;
    }
}
