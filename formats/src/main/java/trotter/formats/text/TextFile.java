package trotter.formats.text;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.language.setting.Setting;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** A file as UTF-8 records, however it is compressed and encoded. */
public final class TextFile {
    /** Counting lines further than this would hold up the job for the sake of a message. */
    private static final long FARTHEST_LINE_COUNT = 1L << 31;

    private static final int LARGEST_RECORD = 2_000_000_000;

    private final DataFile file;
    private final Dialect dialect;
    private final @Nullable Codec codec;
    private final Charset encoding;
    private final RecordEnds ends;
    private final int recordLimit;
    private final boolean escapesFormulas;
    private @Nullable RecordSample sample;

    public TextFile(DataFile file, Dialect dialect, Settings settings) {
        this(file, dialect, endsOf(dialect, settings), settings);
    }

    public TextFile(DataFile file, Dialect dialect, RecordEnds ends, Settings settings) {
        this.file = file;
        this.dialect = dialect;
        this.codec = Codec.ofName(file.place().path());
        this.encoding = dialect.encoding().of(file, settings);
        this.recordLimit = recordLimit(settings);
        this.escapesFormulas = dialect.quoted() && settings.flag(Setting.ESCAPE_FORMULAS);
        this.ends = ends;
    }

    private static RecordEnds endsOf(Dialect dialect, Settings settings) {
        String terminator = Delimiter.unescape(settings.text(Setting.RECORD_DELIMITER));
        if (terminator.isEmpty()) {
            return dialect.style() == Dialect.Style.EXCEL_MULTILINE ? RecordEnds.QUOTED_LINES : RecordEnds.LINES;
        }
        return new RecordEnds.Custom(terminator.getBytes(StandardCharsets.UTF_8));
    }

    public DataFile data() {
        return file;
    }

    public Dialect dialect() {
        return dialect;
    }

    Charset encoding() {
        return encoding;
    }

    public RecordEnds ends() {
        return ends;
    }

    public static int recordLimit(Settings settings) {
        return (int) Math.min(LARGEST_RECORD, settings.number(Setting.RECORD_BYTES));
    }

    public int recordLimit() {
        return recordLimit;
    }

    boolean transcoded() {
        return !encoding.equals(StandardCharsets.UTF_8);
    }

    public FieldIndex newIndex() {
        return ends instanceof QuotedFields rules
                ? new QuotedFieldIndex(rules, escapesFormulas)
                : dialect.newIndex(separator(), escapesFormulas);
    }

    /** Apache Pig stores only the low byte of a delimiter outside ASCII, so a file that has that byte is cut at it. */
    private byte[] separator() {
        Delimiter delimiter = dialect.delimiter();
        if (transcoded()) {
            return delimiter.decoded(encoding).bytes();
        }
        byte[] whole = delimiter.bytes();
        RecordSample first = whole.length > 1 ? sample() : null;
        byte[] low = {delimiter.lowByte()};
        return first != null && first.holds(low) && (low[0] < 0 || !first.holds(whole)) ? low : whole;
    }

    /** The first records, or null if there are none. They are read when first asked for. */
    @Nullable
    public RecordSample sample() {
        if (sample == null) {
            try (RecordChunks chunks = chunks(new FilePiece(file, 0, Math.min(1, file.bytes())))) {
                sample = chunks.next() ? new RecordSample(this, chunks) : null;
            } catch (IOException failure) {
                throw cannotRead(failure);
            }
        }
        return sample;
    }

    /** The lines that start in the first bytes, whatever their quotes; null if there are none. */
    public @Nullable RecordSample firstLines(int bytes) {
        try (RecordChunks chunks = lines(0, Math.min(bytes, file.bytes()))) {
            return chunks.next()
                    ? new RecordSample(
                            this,
                            chunks,
                            RecordEnds.LINES.next(
                                    chunks.data(), chunks.from(), Math.min(bytes, chunks.to()) - 1, chunks.to() + 1))
                    : null;
        } catch (IOException failure) {
            throw cannotRead(failure);
        }
    }

    /** The first bytes before they are decoded. */
    byte[] head() {
        try (InputStream in = Codec.open(file)) {
            return in.readNBytes(FileSignatures.BYTES);
        } catch (IOException failure) {
            throw file.place().cannot("read", failure);
        }
    }

    /** Whether the next record can be found from any byte. Among {@link QuotedFields} it is found well enough for a sample. */
    public boolean startsAnywhere() {
        return !isOnePiece() && ends != RecordEnds.QUOTED_LINES;
    }

    private boolean isOnePiece() {
        return codec != null || transcoded() || (ends instanceof RecordEnds.Custom custom && custom.overlapsItself());
    }

    public List<FilePiece> pieces(long targetBytes) throws IOException {
        if (isOnePiece()) {
            return List.of(FilePiece.whole(file));
        }
        List<FilePiece> pieces = FilePiece.cut(file, targetBytes);
        return ends.isQuoted() && pieces.size() > 1 ? new QuotedSplitter(this).align(pieces) : pieces;
    }

    public RecordChunks chunks(FilePiece piece) throws IOException {
        return chunks(piece, ends);
    }

    /** The lines that start in a range, whatever their quotes. */
    public RecordChunks lines(long start, long end) throws IOException {
        return chunks(new FilePiece(file, start, end), RecordEnds.LINES);
    }

    private RecordChunks chunks(FilePiece piece, RecordEnds ends) throws IOException {
        if (codec != null || transcoded()) {
            return new RecordChunks(content(), ends, recordLimit, 0, Long.MAX_VALUE, 4 * file.bytes());
        }
        long from = RecordChunks.readFrom(piece.start(), ends);
        return new RecordChunks(file.stream(from), ends, recordLimit, piece.start(), piece.end(), file.bytes() - from);
    }

    /** The whole file as UTF-8. */
    public InputStream content() throws IOException {
        return transcoded() ? new TranscodingInputStream(Codec.open(file), encoding) : Codec.open(file);
    }

    /** Such as {@code trips.tsv:2}. It reads the file again up to the offset, so it is only for messages. */
    public String place(long offset) {
        try {
            return offset > FARTHEST_LINE_COUNT ? file + ", byte " + offset : file + ":" + lineAt(offset);
        } catch (IOException | ScriptException unreadable) {
            return file + ", byte " + offset;
        }
    }

    private long lineAt(long offset) throws IOException {
        long line = 1;
        byte before = 0;
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = content()) {
            for (long left = offset; left > 0; left -= buffer.length) {
                int count = in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length));
                line += lineEnds(buffer, count, before);
                before = buffer[buffer.length - 1];
            }
        }
        return line;
    }

    private static int lineEnds(byte[] buffer, int count, byte before) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (buffer[i] == '\r' || (buffer[i] == '\n' && (i == 0 ? before : buffer[i - 1]) != '\r')) {
                found++;
            }
        }
        return found;
    }

    public ScriptException cannotRead(IOException failure) {
        return failure instanceof RecordChunks.TooLong tooLong
                ? tooLong(tooLong.offset())
                : file.place().cannot("read", failure);
    }

    public ScriptException tooLong(long offset) {
        String cause = ends.isQuoted()
                ? "a quote may be left open there"
                : "the file may not be text, or its lines may end in another way";
        return Diagnostic.error("the record at " + place(offset) + " is longer than " + recordLimit + " bytes", null)
                .withNote(cause)
                .withNote("if it really is that long, raise the limit: SET " + Setting.RECORD_BYTES.key() + " "
                        + Math.min(LARGEST_RECORD, 4L * recordLimit) + ";")
                .exception();
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
