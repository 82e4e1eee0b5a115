package trotter.formats.binary;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import trotter.engine.io.BatchWriter;
import trotter.engine.io.Loader;
import trotter.engine.task.TaskContext;
import trotter.formats.file.DataFile;
import trotter.formats.file.InputFiles;
import trotter.formats.format.Destination;
import trotter.formats.format.FormatArguments;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.LoadSchemas;
import trotter.formats.format.StoreFormat;
import trotter.language.setting.Settings;
import trotter.language.type.BagType;
import trotter.language.type.Caster;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/**
 * Apache Pig's binary format. A row is a marker and a tuple; a value is its kind's code and a big-endian payload. The
 * marker can also occur inside values, so one task reads a file from its start, and idle cores decode its rows.
 */
public final class BinStorage implements LoadFormat, StoreFormat {
    public static final int MARKER = 0x010203;

    static final int MARKER_BYTES = 3;
    static final int MILLISECONDS_IN_MINUTE = 60_000;

    /** The code of a chararray whose length does not fit two bytes. */
    static final int LONG_CHARARRAY = 60;

    /** The code of a datetime that is followed by two bytes of microseconds. Apache Pig has no such code. */
    static final int PRECISE_DATETIME = 31;

    private static final long serialVersionUID = 1;
    private static final String TEXT_CASTER = "Utf8StorageConverter";
    private static final int SAMPLED_ROWS = 100;
    private static final int SAMPLED_FILES = 16;

    private final Caster caster;

    public BinStorage(List<String> arguments) {
        FormatArguments.atMost(1, arguments, "BinStorage() or BinStorage('" + TEXT_CASTER + "')");
        if (arguments.isEmpty()) {
            caster = new Caster.Limited(
                    Set.of(),
                    "BinStorage does not know how its bytearrays were written; if as text, load with BinStorage('"
                            + TEXT_CASTER + "')");
        } else if (List.of(TEXT_CASTER, "org.apache.pig.builtin." + TEXT_CASTER).contains(arguments.get(0))) {
            caster = Caster.TEXT;
        } else {
            throw FormatArguments.unknown("a caster that BinStorage knows", arguments.get(0), List.of(TEXT_CASTER));
        }
    }

    @Override
    public Schema schema(InputFiles input, Schema declared, Settings settings) {
        List<DataFile> files = input.firstFew(declared.known() ? 1 : SAMPLED_FILES);
        Schema stored = files.isEmpty() ? Schema.UNKNOWN : sample(files.get(0), settings);
        for (int i = 1; i < files.size(); i++) {
            stored = sample(files.get(i), settings).size() == stored.size() ? stored : Schema.UNKNOWN;
        }
        boolean fits = !declared.known() || stored.size() == declared.size();
        return LoadSchemas.withCaster(
                fits ? LoadSchemas.merge(stored, declared, "the first stored row") : declared, caster);
    }

    /** The types of the first row, unless the rows after it have other widths. */
    private static Schema sample(DataFile file, Settings settings) {
        try (BinaryReader rows = new BinaryReader(file, settings)) {
            Tuple first = rows.next();
            Tuple row = first;
            for (int i = 0; first != null && row != null && i < SAMPLED_ROWS; i++, row = rows.next()) {
                if (row.size() != first.size()) {
                    return Schema.UNKNOWN;
                }
            }
            return first == null ? Schema.UNKNOWN : schemaOf(first);
        } catch (IOException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    /** The unnamed types of a row. */
    public static Schema schemaOf(Tuple row) {
        List<Field> fields = new ArrayList<>();
        for (Object value : row.fields()) {
            Type type = Type.of(Values.kindOf(value));
            if (value instanceof Tuple tuple) {
                type = new TupleType(schemaOf(tuple));
            } else if (value instanceof Bag bag && bag.size() > 0) {
                type = new BagType(schemaOf(bag.iterator().next()));
            }
            fields.add(new Field(null, type));
        }
        return fields.isEmpty() ? Schema.UNKNOWN : Schema.of(fields);
    }

    @Override
    public Loader loader(InputFiles input, Settings settings) {
        return new BinaryLoader(input.all(), caster);
    }

    @Override
    public BatchWriter open(Destination destination, String part, TaskContext task) {
        return new BinaryWriter(destination, part, task);
    }

    @Override
    public boolean partsCanBeJoined() {
        return true;
    }
}
