package trotter.formats.text.csv;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.joda.time.DateTimeZone;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextValues;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Vector;
import trotter.formats.format.FilePiece;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.DataErrors;
import trotter.formats.text.QuotedFieldIndex;
import trotter.formats.text.RecordReader;
import trotter.formats.text.RecordSample;
import trotter.formats.text.TextFile;
import trotter.language.plan.Load;
import trotter.language.setting.Setting;
import trotter.language.type.FileType;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Reads a piece of one CSV file, converting only the columns that the LOAD needs. */
final class CsvReader extends RecordReader {
    private final Load load;
    private final CsvLayout layout;
    private final QuotedFieldIndex fields;
    private final CsvRowChecks checks;
    private final CsvValues values;
    private final DateTimeZone zone;

    /** For each column of the table, its place in this file, or -1. */
    private final int[] places;

    /** For each field of the LOAD, its column in this file, or -1. */
    private final int[] columns;

    private final CsvValues.Target[] targets;

    CsvReader(
            TextFile file,
            FilePiece piece,
            CsvOptions options,
            CsvTable table,
            CsvLayout layout,
            Load load,
            TaskContext task)
            throws IOException {
        super(file, piece, load, task);
        this.load = load;
        fields = (QuotedFieldIndex) index;
        checks = new CsvRowChecks(layout, fields, errors);
        zone = TextValues.needsZone(new TupleType(load.schema())) ? task.zone() : DateTimeZone.UTC;
        values = new CsvValues(options, layout, zone);
        this.layout = layout;
        places = CsvTable.match(table.header(), layout.header());
        columns = table.columnsOf(load.schema());
        targets = new CsvValues.Target[columns.length];
        for (int i = 0; i < columns.length; i++) {
            CsvValues.Target found = table.targets().get(columns[i]);
            Type type = FileType.copy(found.type(), load.schema().typeAt(i));
            boolean inferred = found.inferred() && (!load.declared() || type.equals(found.type()));
            targets[i] = new CsvValues.Target(type, inferred, found.datePattern());
            columns[i] = places[columns[i]];
        }
    }

    /** A file that both lacks a column and has an unknown one may have renamed it, or hold another table. */
    @Override
    protected void inspect(RecordSample sample) {
        BitSet matched = new BitSet();
        for (int place : places) {
            if (place >= 0) {
                matched.set(place);
            }
        }
        if (matched.isEmpty()) {
            // Its first line may be a row, which even a script that reads no column would miss.
            reportHeader(Check.DELIMITER, "a file has none of the first file's columns, or has no header");
        }
        int unknown = matched.nextClearBit(0);
        String other =
                unknown < layout.header().size() ? Samples.quote(layout.header().get(unknown)) : null;
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] < 0 && load.requiredColumns().includes(i)) {
                String missing = "a file has no column '" + LoadSchemas.nameAt(load.schema(), i) + "'";
                if (other == null) {
                    reportHeader(Check.VALUES, errors.withOutcome(Check.VALUES, missing, "that is null in its rows"));
                } else {
                    reportHeader(Check.DELIMITER, missing + ", but has " + other);
                }
            }
        }
        if (other != null && !load.declared() && load.requiredColumns().whole()) {
            reportHeader(Check.DELIMITER, "a file has a column " + other + " that the first files lack");
        }
    }

    private void reportHeader(Check check, String message) {
        errors.report(
                check,
                message,
                1,
                () -> new DataErrors.Event(
                        message,
                        layout.headerStart(),
                        Samples.quote(String.join(
                                Character.toString(layout.delimiter().code()), layout.header())),
                        "if the files hold different tables, LOAD each by itself, and join them with UNION ONSCHEMA"));
    }

    @Override
    protected void inspectChunk(int firstRow) {
        checks.run(this::isUnfinished);
        if (atFileEnd()) {
            checks.checkTotals();
        }
    }

    @Override
    protected Batch rows(int from, int to) {
        Vector[] vectors = new Vector[columns.length];
        Arrays.fill(vectors, new NullVector(to - from));
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] >= 0 && load.requiredColumns().includes(i)) {
                Kind kind = targets[i].type().kind();
                BytesVector text =
                        values.pick(fields, columns[i], from, to, kind == Kind.CHARARRAY || kind == Kind.BYTEARRAY);
                BitSet misfits = new BitSet(0);
                vectors[i] = values.read(text, targets[i], misfits);
                if (!misfits.isEmpty()) {
                    report(i, text, misfits, from);
                }
            }
        }
        return new Batch(to - from, vectors, null);
    }

    private void report(int field, BytesVector text, BitSet misfits, int from) {
        int row = misfits.nextSetBit(0);
        long offset = index.offset(from + row);
        String name = LoadSchemas.nameAt(load.schema(), field);
        CsvValues.Target target = targets[field];
        Kind kind = target.type().kind();
        if (!Utf8.isValid(text.data(), text.starts()[row], text.lengths()[row]) && !kind.isNumber()) {
            errors.badEncoding(
                    "'" + name + "'",
                    misfits.cardinality(),
                    offset,
                    text.data(),
                    text.starts()[row],
                    text.lengths()[row]);
            return;
        }
        errors.report(
                Check.NUMBERS,
                "misfit " + field,
                misfits.cardinality(),
                () -> new DataErrors.Event(
                        target.inferred()
                                ? "'" + name + "' is "
                                        + (CsvDates.isDate(target.type()) ? "a date" : kind.withArticle())
                                        + " in the first rows, but a later value is not"
                                : "a value of '" + name + "' is not " + kind.withArticle(),
                        offset,
                        Samples.quote(text, row),
                        fix(name, field, text.select(new int[] {row}, 1))));
    }

    private String fix(String name, int field, BytesVector value) {
        CsvValues.Target target = targets[field];
        Kind kind = target.type().kind();
        if (kind == Kind.DATETIME) {
            BitSet inUtc = new BitSet();
            CsvDates.read(value, target.datePattern(), DateTimeZone.UTC, inUtc);
            if (inUtc.isEmpty() && CsvDates.isDate(target.type())) {
                return "to allow times of day, add the option '-types " + name + ":datetime'";
            } else if (inUtc.isEmpty()) {
                return "the clocks of " + zone + " skipped that time; name the file's zone, as in: SET "
                        + Setting.TIME_ZONE.key() + " 'UTC';";
            }
        }
        Type wider = Type.of(Kind.CHARARRAY);
        for (Type type : List.of(SimpleType.DOUBLE, SimpleType.LONG)) {
            BitSet misfits = new BitSet();
            values.read(value, new CsvValues.Target(type, true, null), misfits);
            wider = kind.isNumber() && misfits.isEmpty() ? type : wider;
        }
        String option = wider.kind().isNumber()
                ? null
                : Doubt.optionFor(layout.header().get(columns[field]), target.type(), value.stringAt(0));
        return (option == null ? "to keep it, " : option + "; to keep it as it is, ")
                + (load.declared()
                        ? "write '" + name + ":" + wider + "' in AS"
                        : "add the option '-types " + name + ":" + wider + "'");
    }
}
