package trotter.formats.schema;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Characters;
import trotter.language.parser.Keywords;

/** Turns the names that a file gives its columns into names that a script can write. */
public final class ColumnNames {
    private ColumnNames() {}

    /**
     * One distinct name for each column, or null for a column whose name has no letter or digit. A name that is usable
     * as it stands is kept. Any other that would repeat a name gets its position appended.
     */
    public static List<@Nullable String> inAnyScript(List<String> columns) {
        return distinct(columns, true);
    }

    /** The same, but with only the letters A to Z. Scripts rely on these names from typed files and PigStorage. */
    public static List<@Nullable String> usable(List<String> columns) {
        return distinct(columns, false);
    }

    /** {@code Unit price (€)} becomes {@code Unit_price}, and a reserved word such as {@code order} gets a {@code _}. */
    public static @Nullable String usable(String column) {
        return name(column, false);
    }

    private static List<@Nullable String> distinct(List<String> columns, boolean anyScript) {
        Set<String> written = new HashSet<>(columns);
        Set<String> taken = new HashSet<>();
        List<@Nullable String> names = new ArrayList<>();
        for (String column : columns) {
            String name = name(column, anyScript);
            while (name != null && ((!name.equals(column) && written.contains(name)) || !taken.add(name))) {
                name = name + "_" + names.size();
            }
            names.add(name);
        }
        return names;
    }

    private static @Nullable String name(String column, boolean anyScript) {
        String name = identifier(column, anyScript);
        return name == null || Keywords.isWritable(name) ? name : name + "_";
    }

    private static @Nullable String identifier(String column, boolean anyScript) {
        if (column.matches("[A-Za-z]\\w*(::[A-Za-z]\\w*)*")) {
            return column;
        }
        String composed = Normalizer.normalize(column, Normalizer.Form.NFC);
        if (anyScript && Keywords.isWritable(composed)) {
            return composed;
        }
        // A mark that follows no letter belongs to a sign, such as an emoji.
        String words = anyScript
                ? composed.replaceAll("[^\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}][^\\p{L}\\p{Nd}]*", " ")
                : Normalizer.normalize(column, Normalizer.Form.NFD)
                        .replaceAll("\\p{M}", "")
                        .replaceAll("[^A-Za-z0-9]+", " ");
        String name = words.strip().replace(' ', '_');
        if (name.isEmpty() || column.matches("\\$\\d+")) {
            return null;
        }
        return Characters.startsName(name, 0) ? name : "field_" + name;
    }
}
