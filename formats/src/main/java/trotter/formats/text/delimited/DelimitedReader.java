package trotter.formats.text.delimited;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.text.Loss;
import trotter.engine.text.Losses;
import trotter.engine.text.TextValues;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.CsvIndex;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.RecordReader;
import trotter.formats.text.RecordSample;
import trotter.formats.text.TextFile;
import trotter.formats.text.check.Header;
import trotter.formats.text.check.HeaderTypes;
import trotter.formats.text.check.LayoutChecks;
import trotter.formats.text.check.QuoteChecks;
import trotter.formats.text.check.RowWidthChecks;
import trotter.formats.text.check.StoredSchemas;
import trotter.language.plan.Load;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Reads delimited text, converting only the columns that the LOAD needs. */
final class DelimitedReader extends RecordReader {
    private final DataFile data;
    private final Dialect dialect;
    private final Schema schema;
    private final RequiredColumns requiredColumns;
    private final DateTimeZone zone;
    private final FieldsRead read;
    private final @Nullable Header header;
    private final @Nullable StoredSchemas schemas;
    private final boolean inferredTypes;
    private @Nullable RowWidthChecks widths;

    /** The offset of a title or header that has been reported, so that its fields need not be. */
    private long reportedHeader = -1;

    /** Shared by all numeric columns, whose text is not needed once it is parsed. */
    private int[] numberStarts = new int[0];

    private int[] numberLengths = new int[0];

    DelimitedReader(
            TextFile file,
            FilePiece piece,
            @Nullable Header header,
            @Nullable StoredSchemas schemas,
            boolean inferredTypes,
            Load load,
            TaskContext task)
            throws IOException {
        super(file, piece, load, task);
        this.data = piece.file();
        this.dialect = file.dialect();
        this.schema = load.schema();
        this.requiredColumns = load.requiredColumns();
        this.zone = TextValues.needsZone(new TupleType(schema)) ? task.zone() : DateTimeZone.UTC;
        this.read = new FieldsRead(schema, requiredColumns, dialect.tagColumns());
        this.header = header;
        this.schemas = schemas;
        this.inferredTypes = inferredTypes;
    }

    @Override
    protected void inspect(RecordSample sample) {
        if (dialect.style() == Dialect.Style.LINES) {
            return;
        }
        if (new LayoutChecks(sample, dialect, read, errors).run(readsSeveral())) {
            reportedHeader = sample.cut().offset(0);
        }
        widths = new RowWidthChecks(file, sample, index, read, errors);
        if (header != null) {
            header.check(sample, read, errors);
        }
        if (schemas != null) {
            schemas.check(data, read, errors);
        }
    }

    private boolean readsSeveral() {
        return schema.known()
                ? read.fields().size() > 1
                : !requiredColumns.whole() && neededColumns() - dialect.tagColumns() > 1;
    }

    @Override
    protected void inspectChunk(int firstRow) {
        if (dialect.style() == Dialect.Style.LINES) {
            return;
        } else if (index instanceof CsvIndex csv) {
            new QuoteChecks(file, csv, read, errors).run();
        }
        if (widths == null) {
            widths = new RowWidthChecks(file, dialect.header() ? file.sample() : null, index, read, errors);
        }
        int blank = 0;
        int firstBlank = 0;
        for (int row = 0; (row = index.nextUnusual(row, widths.usual())) < index.rows(); row++) {
            if (holdsNothing(row)) {
                firstBlank = blank++ == 0 ? row : firstBlank;
            } else {
                widths.check(row, index.width(row));
            }
        }
        if (blank > 0 && hasSeveralFields()) {
            handleBlankRows(Math.max(firstRow, firstBlank));
        }
    }

    /** In a file of one field, a blank line is an empty value. */
    private boolean hasSeveralFields() {
        if (read.fields().size() > 1) {
            return true;
        }
        RecordSample sample = file.sample();
        FieldIndex first = sample == null ? null : sample.cut();
        int row = 0;
        while (first != null && row < first.rows() && first.isBlankLine(row)) {
            row++;
        }
        return first != null && row < first.rows() && first.width(row) > 1;
    }

    /** CSV's blank lines are dropped. Other rows that hold nothing are kept, as PigStorage's are in Apache Pig. */
    private void handleBlankRows(int from) {
        if (dialect.quoted()) {
            index.dropBlankLines(from);
        }
        BitSet blank = new BitSet();
        for (int row = from; row < index.rows(); row++) {
            blank.set(row, holdsNothing(row));
        }
        int first = blank.nextSetBit(0);
        if (first >= 0) {
            errors.report(
                    null,
                    "blank",
                    blank.cardinality(),
                    () -> new DataErrors.Event(
                            "a blank line is read as a row without values",
                            index.offset(first),
                            index.quote(first),
                            "to drop such rows, FILTER BY "
                                    + (dialect.quoted()
                                            ? "SIZE(" + read.name(0) + ") > 0"
                                            : read.name(0) + " IS NOT NULL")));
        }
    }

    /** Whether a row is blank, or has only delimiters. */
    private boolean holdsNothing(int row) {
        return index.length(row) < index.width(row) || index.isBlankLine(row);
    }

    @Override
    protected Batch rows(int from, int limit) {
        int to = limit;
        int[] rowWidths = null;
        int count = schema.known() ? schema.size() : neededColumns();
        if (!schema.known() && requiredColumns.whole()) {
            SchemalessBatch shape = SchemalessBatch.of(index, from, limit, dialect.tagColumns());
            to = shape.to();
            count = shape.columns();
            rowWidths = shape.widths();
        }
        Vector[] columns = new Vector[count];
        Arrays.fill(columns, new NullVector(to - from));
        for (int i = 0; i < count; i++) {
            if (requiredColumns.includes(i)) {
                columns[i] = convert(text(i, from, to), i, from);
            }
        }
        return new Batch(to - from, columns, rowWidths);
    }

    private int neededColumns() {
        return requiredColumns.fields().isEmpty() ? 0 : requiredColumns.fields().lastKey() + 1;
    }

    private BytesVector text(int column, int from, int to) {
        if (column < dialect.tagColumns()) {
            byte[] tag = (dialect.tag() == Dialect.Tag.FILE
                            ? data.place().name()
                            : data.place().uri())
                    .getBytes(StandardCharsets.UTF_8);
            int[] lengths = new int[to - from];
            Arrays.fill(lengths, tag.length);
            return new BytesVector(Kind.BYTEARRAY, to - from, tag, new int[to - from], lengths, null);
        }
        if (schema.known() && NumberVector.holds(schema.typeAt(column).kind())) {
            if (numberStarts.length < to - from) {
                numberStarts = new int[to - from];
                numberLengths = new int[to - from];
            }
            return index.column(column - dialect.tagColumns(), from, to, numberStarts, numberLengths);
        }
        BytesVector text = index.column(column - dialect.tagColumns(), from, to);
        return dialect.style() == Dialect.Style.LINES && column == 0
                ? new BytesVector(text.kind(), text.size(), text.data(), text.starts(), text.lengths(), null)
                : text;
    }

    private Vector convert(BytesVector text, int column, int from) {
        if (!schema.known()) {
            return text;
        }
        if (inferredTypes) {
            HeaderTypes.check(text, read, column, row -> index.offset(from + row), errors);
        }

        Losses losses = new Losses();
        Vector values = TextValues.read(text, schema.typeAt(column), zone, losses);
        if (!losses.isEmpty()) {
            report(text, column, from, losses.rows(Loss.UNREADABLE));
            for (Loss loss : Loss.PARTIAL) {
                report(loss, text, column, from, losses.rows(loss));
            }
        }
        return values;
    }

    private void report(Loss loss, BytesVector text, int column, int from, BitSet rows) {
        int row = rows.nextSetBit(0);
        if (row >= 0) {
            Type type = schema.typeAt(column);
            String name = LoadSchemas.nameAt(schema, column);
            errors.report(
                    Check.VALUES,
                    loss + " " + name,
                    rows.cardinality(),
                    () -> new DataErrors.Event(
                            "a value of '" + name + "' " + loss.outcome(type),
                            index.offset(from + row),
                            Samples.quote(text, row),
                            loss.fix(type)));
        }
    }

    private void report(BytesVector text, int column, int from, BitSet unreadable) {
        Type type = schema.typeAt(column);
        String name = LoadSchemas.nameAt(schema, column);
        BitSet damaged = new BitSet();
        if (type.kind() == Kind.CHARARRAY || type.kind().isComplex()) {
            for (int row = unreadable.nextSetBit(0); row >= 0; row = unreadable.nextSetBit(row + 1)) {
                damaged.set(row, !Utf8.isValid(text.data(), text.starts()[row], text.lengths()[row]));
            }
        }
        if (!damaged.isEmpty()) {
            int row = damaged.nextSetBit(0);
            errors.badEncoding(
                    "'" + name + "'",
                    damaged.cardinality(),
                    index.offset(from + row),
                    text.data(),
                    text.starts()[row],
                    text.lengths()[row]);
            unreadable.andNot(damaged);
        }
        if (index.offset(from) == reportedHeader) {
            unreadable.clear(0);
        }
        if (!unreadable.isEmpty()) {
            int row = unreadable.nextSetBit(0);
            errors.unreadable(
                    name, type, unreadable.cardinality(), index.offset(from + row), () -> Samples.quote(text, row));
        }
    }
}
