package trotter.formats.text.csv;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.task.Warnings;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.formats.format.FormatArguments;
import trotter.formats.schema.ColumnNames;
import trotter.formats.text.DataErrors;
import trotter.formats.text.QuotedFieldIndex;
import trotter.formats.text.RecordChunks;
import trotter.formats.text.TextFile;
import trotter.formats.text.check.HeaderTypes;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** Finds the names and types of a CSV input in the start of its first files. */
final class TableInference {
    /** Most types are ruled out by a column's first values, so those are tried by themselves. */
    private static final int FIRST_ROWS = 4;

    private final List<DataFile> files;
    private final CsvOptions options;
    private final Settings settings;
    private final List<String> header = new ArrayList<>();
    private final List<ColumnSample> columns = new ArrayList<>();
    private int filesWithRows;

    /** A file that is damaged or holds another table is left for a task to report, as a FILTER may never open it. */
    TableInference(List<DataFile> files, CsvOptions options, Settings settings) {
        this.files = files;
        this.options = options;
        this.settings = settings;
        ScriptException firstError = null;
        boolean anyRead = false;
        long bytes = HeaderTypes.sampledBytes(Math.max(1, Math.min(files.size(), HeaderTypes.SAMPLED_FILES)));
        for (int i = 0; i < files.size() && filesWithRows < HeaderTypes.SAMPLED_FILES; i++) {
            DataFile file = files.get(i);
            try {
                CsvLayout layout = LayoutDetector.detect(file, options, settings);
                anyRead |= layout != null && sample(file, layout, bytes);
            } catch (ScriptException error) {
                firstError = firstError == null ? error : firstError;
            }
        }
        if (firstError != null && !anyRead) {
            throw firstError;
        }
    }

    private boolean sample(DataFile data, CsvLayout layout, long bytes) {
        int[] places = CsvTable.match(layout.header(), header);
        int known = 0;
        for (int place : places) {
            known += place < 0 ? 0 : 1;
        }
        if (known < places.length && known < header.size()) {
            return false;
        }
        for (int i = 0; i < places.length; i++) {
            if (places[i] < 0) {
                places[i] = header.size();
                header.add(layout.header().get(i));
                columns.add(new ColumnSample(options));
            }
        }
        TextFile file = options.open(data, layout.delimiter(), settings);
        QuotedFieldIndex index = (QuotedFieldIndex) file.newIndex();
        CsvRowChecks checks = new CsvRowChecks(layout, index, new DataErrors(file, 0, null, new Warnings(settings)));
        CsvValues values = new CsvValues(options, layout, DateTimeZone.UTC);
        boolean hasRows = false;
        try (RecordChunks chunks = file.chunks(FilePiece.whole(data))) {
            while (chunks.offset(chunks.to()) < bytes && chunks.next()) {
                index.scan(chunks);
                checks.run(row -> false);
                hasRows |= index.rows() > 0;
                for (int i = 0; i < places.length; i++) {
                    observe(columns.get(places[i]), index, i, values, file);
                }
            }
        } catch (IOException failure) {
            throw file.cannotRead(failure);
        }
        filesWithRows += hasRows ? 1 : 0;
        return true;
    }

    private static void observe(
            ColumnSample column, QuotedFieldIndex index, int field, CsvValues values, TextFile file) {
        for (int from = 0, to; from < index.rows() && column.isOpen(); from = to) {
            int first = from;
            to = Math.min(index.rows(), FIRST_ROWS + 8 * from);
            column.add(values.pick(index, field, from, to, false), values, file, row -> index.offset(first + row));
        }
    }

    boolean startsWith(List<DataFile> first) {
        return files.subList(0, Math.min(files.size(), HeaderTypes.SAMPLED_FILES))
                .equals(first);
    }

    boolean hasRows() {
        return filesWithRows > 0;
    }

    /** The table, which is null if no file has one. */
    @Nullable
    CsvTable table() {
        if (header.isEmpty()) {
            return null;
        }
        List<CsvValues.Target> targets = new ArrayList<>();
        for (ColumnSample column : columns) {
            targets.add(column.target());
        }
        CsvTable table = new CsvTable(header, ColumnNames.inAnyScript(header), targets);
        options.types.forEach((name, type) -> {
            int column = table.columnOf(name);
            if (column < 0) {
                throw FormatArguments.unknown("a field for '-types'", name, fieldNames(table));
            }
            targets.set(
                    column,
                    new CsvValues.Target(type, false, targets.get(column).datePattern()));
        });

        return table;
    }

    private static List<String> fieldNames(CsvTable table) {
        List<String> names = new ArrayList<>();
        for (String name : table.names()) {
            names.add(name == null ? "$" + names.size() : name);
        }
        return names;
    }

    /** Of the columns that seem to hold another type than they get. Those with one cure share a warning. */
    List<Diagnostic> warnings() {
        CsvTable table = table();
        if (table == null) {
            return List.of(Diagnostic.warning("the input is empty, so it has no fields", null)
                    .withLabel("if it may be, name them with AS"));
        }
        Map<String, Doubt> firsts = new LinkedHashMap<>();
        Map<String, List<String>> fields = new HashMap<>();
        List<String> names = fieldNames(table);
        List<Diagnostic> warnings = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (!table.targets().get(i).inferred()) {
                continue;
            }
            Diagnostic dayNumbers = columns.get(i).dayNumbers(header.get(i), names.get(i));
            if (dayNumbers != null) {
                warnings.add(dayNumbers);
            }
            Doubt doubt = columns.get(i).doubt(header.get(i));
            if (doubt != null) {
                firsts.putIfAbsent(doubt.fix(), doubt);
                fields.computeIfAbsent(doubt.fix(), absent -> new ArrayList<>()).add(names.get(i));
            }
        }

        for (Doubt doubt : firsts.values()) {
            warnings.add(doubt.warning(fields.getOrDefault(doubt.fix(), List.of())));
        }
        return warnings;
    }
}
