package trotter.language.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Keywords;
import trotter.language.type.Schema;

/** Finds the fields of a schema by name. */
final class FieldNames {
    /** An index costs about this many scans, and most schemas are asked for fewer names. */
    private static final int MOST_SCANS = 8;

    private final Schema schema;
    /** Only the last part of a name is indexed, since after a long chain of joins it has hundreds. */
    private final Map<String, List<Integer>> byLastPart = new HashMap<>();

    private int lookups;

    FieldNames(Schema schema) {
        this.schema = schema;
    }

    /** What follows each {@code ::} in a name, longest first. */
    static List<String> tails(String name) {
        List<String> tails = new ArrayList<>();
        for (int at = name.indexOf("::"); at >= 0; at = name.indexOf("::", at + 2)) {
            tails.add(name.substring(at + 2));
        }
        return tails;
    }

    /** How a script can refer to a field: by its name, by the end of that, or by its position. */
    static String spelling(Schema schema, int index) {
        String name = schema.fields().get(index).name();
        List<String> names = new ArrayList<>();
        if (name != null) {
            names.add(name);
            names.addAll(tails(name));
        }
        FieldNames fields = new FieldNames(schema);
        return names.stream()
                .filter(each -> Keywords.isWritable(each) && fields.find(each).equals(List.of(index)))
                .findFirst()
                .orElse("$" + index);
    }

    boolean has(@Nullable String name) {
        return name != null
                && find(name).stream()
                        .anyMatch(
                                index -> name.equals(schema.fields().get(index).name()));
    }

    /** The field with exactly this name or, failing that, all those that have it after a prefix. */
    List<Integer> find(String name) {
        List<Integer> indexed = ++lookups > MOST_SCANS ? indexed(name) : null;
        int candidates = indexed == null ? schema.size() : indexed.size();
        List<Integer> found = new ArrayList<>();
        for (int at = 0; at < candidates; at++) {
            int index = indexed == null ? at : indexed.get(at);
            String whole = schema.fields().get(index).name();
            if (name.equals(whole)) {
                return List.of(index);
            } else if (whole != null
                    && whole.endsWith(name)
                    && whole.startsWith("::", whole.length() - name.length() - 2)) {
                found.add(index);
            }
        }
        return found;
    }

    private List<Integer> indexed(String name) {
        if (byLastPart.isEmpty()) {
            for (int i = 0; i < schema.size(); i++) {
                String whole = Objects.requireNonNullElse(schema.fields().get(i).name(), "");
                byLastPart
                        .computeIfAbsent(lastPart(whole), unused -> new ArrayList<>())
                        .add(i);
            }
        }
        return byLastPart.getOrDefault(lastPart(name), List.of());
    }

    private static String lastPart(String name) {
        int colons = name.lastIndexOf("::");
        return colons < 0 ? name : name.substring(colons + 2);
    }
}
