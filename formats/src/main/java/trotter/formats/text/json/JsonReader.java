package trotter.formats.text.json;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.text.Loss;
import trotter.engine.text.Utf8;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.formats.format.FilePiece;
import trotter.formats.text.RecordReader;
import trotter.formats.text.TextFile;
import trotter.language.plan.Load;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.language.value.Tuple;

/** Reads a row from each line of JSON. What cannot be read becomes null, and is reported. */
final class JsonReader extends RecordReader implements JsonRowParser.ErrorListener {
    private final Schema members;
    private final Schema retyped;
    private final JsonRowParser parser;
    private final Load load;
    private final Casts casts;

    private int row;

    JsonReader(TextFile file, FilePiece piece, Schema members, Set<String> positional, Load load, TaskContext task)
            throws IOException {
        super(file, piece, load, task);
        this.members = members;
        this.parser = new JsonRowParser(members, positional, task::zone, this);
        this.retyped = retyped(members, load.schema());
        this.load = load;
        this.casts = new Casts(task, load.label().span(), "in " + file);
    }

    @Override
    protected void inspectChunk(int firstRow) {
        for (int line = firstRow; line < index.rows(); line++) {
            if (index.isBlankLine(line)) {
                index.dropBlankLines(line);
                return;
            }
        }
    }

    @Override
    protected Batch rows(int from, int to) throws IOException {
        BatchBuilder rows = new BatchBuilder(to - from);
        for (row = from; row < to; row++) {
            rows.add(readLine());
        }
        return casts.castRows(rows.build(), members, retyped);
    }

    /** The types that AS changes. The others need no cast. */
    private static Schema retyped(Schema members, Schema loaded) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            Type wanted = loaded.typeAt(i);
            fields.add(new Field(null, wanted.equals(members.typeAt(i)) ? ByteArrayType.TEXT : wanted));
        }
        return Schema.of(fields);
    }

    private Tuple readLine() throws IOException {
        byte[] data = index.data;
        int start = index.start(row);
        int length = index.length(row);
        if (!Utf8.isValid(data, start, length)) {
            errors.badEncoding("a line of JSON", 1, index.offset(row), data, start, length);
            data = new String(data, start, length, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
            start = 0;
            length = data.length;
        }
        return parser.row(data, start, length, load.requiredColumns());
    }

    @Override
    public void lost(Loss loss, String name, Type type, String text) {
        if (loss == Loss.UNREADABLE) {
            errors.unreadable(name, type, 1, index.offset(row), () -> Samples.quote(text));
        } else {
            report(Check.VALUES, "a value of '" + name + "' " + loss.outcome(type), loss.fix(type));
        }
    }

    @Override
    public void report(@Nullable Check check, String message, String fix) {
        errors.reportRow(check, message, index, row, message, fix);
    }

    @Override
    public void unclosed() {
        if (isUnfinished(row)) {
            report(
                    Check.DELIMITER,
                    "'" + file + "' is cut short or corrupt: it ends inside a JSON object",
                    "copy or write the file again");
        }
    }
}
