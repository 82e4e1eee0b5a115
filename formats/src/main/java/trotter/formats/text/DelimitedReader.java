package trotter.formats.text;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.text.TextValues;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.NumberVector;
import trotter.engine.vector.Vector;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.formats.format.Schemas;
import trotter.language.plan.Load;
import trotter.language.plan.Needs;
import trotter.language.source.Diagnostic;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Reads delimited text, converting only the columns that the LOAD needs. */
final class DelimitedReader extends RecordReader {
    private final DataFile data;
    private final Dialect dialect;
    private final Schema schema;
    private final Needs needs;
    private final DateTimeZone zone;
    private final @Nullable Header header;

    /** The offset of a title or header that has been reported, so that its fields need not be. */
    private long excused = -1;

    /** The text of numbers is done with once they are parsed, so all such columns use these arrays in turn. */
    private int[] numberStarts = new int[0];

    private int[] numberLengths = new int[0];

    /** Reads a piece. The header is the first file's, which that of every other must match. */
    DelimitedReader(TextFile file, FilePiece piece, @Nullable Header header, Load load, TaskContext task)
            throws IOException {
        super(file, piece, load, task);
        this.data = piece.file();
        this.dialect = file.dialect();
        this.schema = load.schema();
        this.needs = load.needs();
        this.zone = TextValues.needsZone(new TupleType(schema)) ? task.zone() : DateTimeZone.UTC;
        this.header = header;
    }

    @Override
    void inspect(Sample sample) {
        if (dialect.style() == Dialect.Style.LINES) {
            return;
        }
        List<Field> fields = schema.fields().subList(Math.min(schema.size(), dialect.tagColumns()), schema.size());
        boolean wantsSeveral =
                schema.known() ? fields.size() > 1 : !needs.whole() && neededColumns() - dialect.tagColumns() > 1;
        if (new LayoutChecks(sample, dialect, fields, problems).run(wantsSeveral)) {
            excused = sample.offset(sample.cut(), 0);
        }
        if (header != null) {
            header.check(sample, problems);
        }
    }

    @Override
    void inspectChunk() {
        if (index instanceof CsvIndex csv) {
            checkQuotesClose(csv);
        }
        int expected = schema.known() ? schema.size() - dialect.tagColumns() : index.rows() == 0 ? 0 : index.width(0);
        if (dialect.style() != Dialect.Style.LINES && expected > 1) {
            checkRows(expected);
        }
    }

    private void checkQuotesClose(CsvIndex csv) {
        if (csv.endsInQuotes()) {
            throw Diagnostic.error(
                            "a quote in the record at " + file.place(offset(csv.start(csv.rows())))
                                    + " is never closed",
                            null)
                    .withNote(
                            "the file may be cut short; a quote that is data must be doubled, in a field that is itself quoted")
                    .exception();
        } else if (csv.brokenCount() == 0) {
            return;
        }
        int start = csv.firstBroken();
        String sample = Samples.quote(
                csv.data,
                start,
                Math.max(0, RecordEnds.LINES.next(csv.data, start, start, csv.start(csv.rows())) - 1 - start));
        if (csv.opensWithQuote(start)) {
            problems.report(
                    Check.DELIMITER,
                    "open quote",
                    csv.brokenCount(),
                    () -> new DataProblems.Event(
                            "a field opens with a quote that its line does not close",
                            offset(start),
                            sample,
                            "if fields hold line breaks, load "
                                    + dialect.withStyle(Dialect.Style.EXCEL_MULTILINE)
                                            .using()));
        } else {
            boolean multiline = dialect.style() == Dialect.Style.EXCEL_MULTILINE;
            problems.report(
                    multiline ? Check.DELIMITER : Check.VALUES,
                    "stray quote",
                    csv.brokenCount(),
                    () -> new DataProblems.Event(
                            "a lone quote inside a field joins "
                                    + (multiline ? "the lines that follow" : "the rest of the line") + " to it",
                            offset(start),
                            sample,
                            "if the file does not quote its fields, load "
                                    + dialect.withStyle(Dialect.Style.PLAIN).using()));
        }
    }

    /** Looks for rows that hold nothing, and for rows that a quoted delimiter or line break has made too wide or too narrow. */
    private void checkRows(int usualWidth) {
        int blank = 0;
        int firstBlank = 0;
        boolean seekQuotes = !dialect.quoted();
        for (int row = 0; row < index.rows(); row++) {
            int width = index.width(row);
            if (index.length(row) < width || (width == 1 && index.isBlank(row))) {
                firstBlank = blank++ == 0 ? row : firstBlank;
            } else if (width != usualWidth && seekQuotes && (row == 0 || width != index.width(row - 1))) {
                seekQuotes = !LayoutChecks.checkQuotes(
                        index, row, width < usualWidth, offset(index.start(row)), dialect, problems);
            }
        }
        if (blank > 0) {
            int row = firstBlank;
            problems.report(
                    null,
                    "blank",
                    blank,
                    () -> new DataProblems.Event(
                            "a blank line is read as a row without values",
                            offset(index.start(row)),
                            Samples.quote(index.data, index.start(row), index.length(row)),
                            "to drop such rows, FILTER BY "
                                    + (dialect.quoted()
                                            ? "SIZE(" + Schemas.nameAt(schema, 0) + ") > 0"
                                            : Schemas.nameAt(schema, dialect.tagColumns()) + " IS NOT NULL")));
        }
    }

    @Override
    Batch rows(int from, int limit) {
        int to = limit;
        int[] widths = null;
        int count = schema.known() ? schema.size() : neededColumns();
        if (!schema.known() && needs.whole()) {
            Shape shape = Shape.of(index, from, limit, dialect.tagColumns());
            to = shape.to();
            count = shape.columns();
            widths = shape.widths();
        }
        Vector[] columns = new Vector[count];
        Arrays.fill(columns, new NullVector(to - from));
        for (int i = 0; i < count; i++) {
            if (needs.includes(i)) {
                columns[i] = convert(text(i, from, to), i, from);
            }
        }
        return new Batch(to - from, columns, widths);
    }

    private int neededColumns() {
        return needs.fields().isEmpty() ? 0 : needs.fields().lastKey() + 1;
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
        RowTally unreadable = new RowTally();
        Vector values = TextValues.read(text, schema.typeAt(column), zone, unreadable);
        if (!unreadable.rows().isEmpty()) {
            report(text, column, from, unreadable.rows());
        }
        if (schema.typeAt(column).kind() == Kind.DATETIME) {
            checkYears(text, values, column, from);
        }
        return values;
    }

    private void checkYears(BytesVector text, Vector times, int column, int from) {
        for (int row = 0; row < times.size(); row++) {
            if (TextValues.isDigitsAsYear(text, times, row) && times.get(row) instanceof DateTime time) {
                int found = row;
                String name = Schemas.nameAt(schema, column);
                problems.report(
                        Check.VALUES,
                        "year " + name,
                        1,
                        () -> new DataProblems.Event(
                                "a value of '" + name + "' is read as the year " + time.getYear(),
                                offset(index.start(from + found)),
                                Samples.quote(text, found),
                                "load '" + name + "' as chararray and use ToDate(" + name
                                        + ", 'yyyyMMdd'); if it is a spreadsheet's day number, export the column as ISO dates"));
            }
        }
    }

    private void report(BytesVector text, int column, int from, BitSet unreadable) {
        Type type = schema.typeAt(column);
        String name = Schemas.nameAt(schema, column);
        BitSet damaged = new BitSet();
        if (type.kind() == Kind.CHARARRAY || type.kind().isComplex()) {
            for (int row = unreadable.nextSetBit(0); row >= 0; row = unreadable.nextSetBit(row + 1)) {
                damaged.set(row, !Utf8.isValid(text.data(), text.starts()[row], text.lengths()[row]));
            }
        }
        if (!damaged.isEmpty()) {
            int row = damaged.nextSetBit(0);
            problems.badEncoding(
                    "'" + name + "'",
                    damaged.cardinality(),
                    offset(index.start(from + row)),
                    () -> Samples.quote(text, row));
            unreadable.andNot(damaged);
        }
        if (offset(index.start(from)) == excused) {
            unreadable.clear(0);
        }
        if (!unreadable.isEmpty()) {
            int row = unreadable.nextSetBit(0);
            problems.unreadable(
                    name,
                    type,
                    unreadable.cardinality(),
                    offset(index.start(from + row)),
                    () -> Samples.quote(text, row));
        }
    }
}
