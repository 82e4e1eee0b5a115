package trotter.language.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Keywords;
import trotter.language.type.Schema;

/** Finds the fields of a schema by name. */
final class FieldNames {
    private final Map<String, Integer> exact;
    private final Schema schema;

    /** Only the last part of a name is indexed, since after a long chain of joins it has hundreds. */
    private final Map<String, List<Integer>> byLastPart = new HashMap<>();

    FieldNames(Schema schema) {
        this.schema = schema;
        exact = new HashMap<>(2 * schema.size());
        for (int i = 0; i < schema.size(); i++) {
            String name = schema.fields().get(i).name();
            if (name != null) {
                exact.putIfAbsent(name, i);
                if (name.contains("::")) {
                    byLastPart
                            .computeIfAbsent(lastPart(name), unused -> new ArrayList<>())
                            .add(i);
                }
            }
        }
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
        return exact.containsKey(name);
    }

    /** The field with exactly this name or, failing that, all those that have it after a prefix. */
    List<Integer> find(String name) {
        Integer index = exact.get(name);
        if (index != null) {
            return List.of(index);
        }
        String tail = "::" + name;
        List<Integer> found = new ArrayList<>();
        for (int candidate : byLastPart.getOrDefault(lastPart(tail), List.of())) {
            String whole = schema.fields().get(candidate).name();
            if (whole != null && whole.endsWith(tail)) {
                found.add(candidate);
            }
        }
        return found;
    }

    private static String lastPart(String name) {
        return name.substring(name.lastIndexOf("::") + 2);
    }
}
