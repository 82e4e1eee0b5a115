package trotter.formats.text;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Check;
import trotter.engine.task.Warnings;
import trotter.formats.file.DataFile;
import trotter.formats.schema.ColumnNames;
import trotter.language.setting.Settings;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;

/** The header line of a LOAD's first file. */
record Header(List<String> cells, String file) implements Serializable {
    /** The header of a file, or null if it has no lines. */
    static @Nullable Header of(DataFile file, Dialect dialect, Settings settings) {
        Sample sample = Sample.of(file, new TextFile(file, dialect, settings));
        return sample == null ? null : new Header(sample.firstFields(), file.toString());
    }

    /** Untyped fields named by a file's header. A layout that would give the wrong names stops here. */
    static Schema schema(DataFile file, Dialect dialect, Settings settings) {
        TextFile text = new TextFile(file, dialect, settings);
        Sample sample = Sample.of(file, text);
        if (sample == null) {
            return Schema.UNKNOWN;
        }
        DataProblems problems = new DataProblems(text, 0, null, new Warnings(settings));
        sample.checkSignature(problems);
        new LayoutChecks(sample, dialect, List.of(), problems).run(false);
        List<Field> fields = new ArrayList<>();
        for (String name : ColumnNames.usable(sample.firstFields())) {
            fields.add(new Field(name, ByteArrayType.TEXT));
        }
        return Schema.of(fields);
    }

    /** Fields go by position, so a file with other columns would put values in the wrong fields. */
    void check(Sample sample, DataProblems problems) {
        List<String> own = sample.firstFields();
        boolean alike = true;
        for (int i = 0; i < Math.min(own.size(), cells.size()); i++) {
            alike &= own.get(i).strip().equalsIgnoreCase(cells.get(i).strip());
        }
        if (!alike) {
            problems.report(
                    Check.DELIMITER,
                    "other header",
                    1,
                    () -> new DataProblems.Event(
                            "a file's header differs from that of '" + file + "', so its columns may not line up",
                            0,
                            sample.quote(sample.cut(), 0),
                            "LOAD each layout by itself, and join them with UNION ONSCHEMA"));
        }
    }
}
