package trotter.formats.text.check;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.formats.file.DataFile;
import trotter.formats.schema.ColumnNames;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.RecordSample;
import trotter.formats.text.TextFile;
import trotter.language.setting.Settings;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** The header line of a LOAD's first file. */
public record Header(List<String> cells, String file) implements Serializable {
    /** The header of the first file that has a line, or null if none has. */
    public static @Nullable Header of(List<DataFile> files, Dialect dialect, Settings settings) {
        for (DataFile file : files) {
            RecordSample sample = new TextFile(file, dialect, settings).sample();
            if (sample != null) {
                return new Header(sample.firstFields(), file.toString());
            }
        }
        return null;
    }

    /** Fields named by the first header, and typed by their values. A layout that would give the wrong names stops here. */
    public static Schema schema(List<DataFile> files, Dialect dialect, Settings settings) {
        for (DataFile file : files) {
            TextFile text = new TextFile(file, dialect, settings);
            RecordSample sample = text.sample();
            if (sample != null) {
                DataErrors errors = new DataErrors(text, 0, null, new Warnings(settings));
                sample.checkSignature(errors);
                new LayoutChecks(sample, dialect, FieldsRead.NONE, errors).run(false);
                List<@Nullable String> names = ColumnNames.usable(sample.firstFields());
                List<Field> fields = new ArrayList<>();
                for (Type type : HeaderTypes.infer(files, names.size(), dialect, settings)) {
                    fields.add(new Field(names.get(fields.size()), type));
                }
                return Schema.of(fields);
            }
        }
        return Schema.UNKNOWN;
    }

    /** A column's name without what varies between exports of one table: letter case, spaces and punctuation. */
    public static String comparable(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }

    /**
     * Reports a file whose header differs from this one. Fields go by position, so its values would land in the wrong
     * fields.
     */
    public void check(RecordSample sample, FieldsRead read, DataErrors errors) {
        List<String> own = sample.firstFields();
        // A line of one cell above several columns is a title, which may well differ.
        if (read.fields().size() > 1 && own.size() == 1 && cells.size() == 1) {
            return;
        }
        for (int i = 0; i < cells.size(); i++) {

            if (read.includes(i) && differs(cells, own, i)) {
                errors.reportRow(
                        Check.DELIMITER,
                        "other header",
                        sample.cut(),
                        0,
                        "a file's header differs from that of '" + file + "', so '" + read.name(i)
                                + "' would not come from the column '" + cells.get(i) + "'",
                        "LOAD each layout by itself, and join them with UNION ONSCHEMA");
                return;
            }
        }
    }

    /** Whether a column has another name in the second list, or is past its end there although the name is in it. */
    static boolean differs(List<String> names, List<String> others, int column) {
        String name = comparable(names.get(column));
        if (column < others.size()) {
            return !name.equals(comparable(others.get(column)));
        }
        return IntStream.range(0, others.size())
                .anyMatch(other -> comparable(others.get(other)).equals(name) && differs(names, others, other));
    }
}
