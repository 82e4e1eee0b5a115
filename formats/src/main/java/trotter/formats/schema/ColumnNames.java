package trotter.formats.schema;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.language.parser.Keywords;

/** Turns the names that a file gives its columns into names that a script can write. */
public final class ColumnNames {
    private ColumnNames() {}

    /**
     * One distinct name for each column, or null for a column whose name has no Latin letter or digit. A name that is
     * usable as it stands is kept. Any other that would repeat a name gets its position appended.
     */
    public static List<@Nullable String> usable(List<String> columns) {
        Set<String> written = new HashSet<>(columns);
        Set<String> taken = new HashSet<>();
        List<@Nullable String> names = new ArrayList<>();
        for (String column : columns) {
            String name = usable(column);
            while (name != null && ((!name.equals(column) && written.contains(name)) || !taken.add(name))) {
                name = name + "_" + names.size();
            }
            names.add(name);
        }
        return names;
    }

    /** {@code Unit price (€)} becomes {@code Unit_price}, and a reserved word such as {@code order} gets a {@code _}. */
    public static @Nullable String usable(String column) {
        String name = identifier(column);
        return name == null || Keywords.isWritable(name) ? name : name + "_";
    }

    private static @Nullable String identifier(String column) {
        if (column.matches("[A-Za-z]\\w*(::[A-Za-z]\\w*)*")) {
            return column;
        }
        String plain = Normalizer.normalize(column, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
        String name = plain.replaceAll("[^A-Za-z0-9]+", " ").strip().replace(' ', '_');
        if (name.isEmpty() || column.matches("\\$\\d+")) {
            return null;
        }
        return Character.isDigit(name.charAt(0)) ? "field_" + name : name;
    }
}
