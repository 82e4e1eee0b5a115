package trotter.formats.text.json;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.engine.cast.Casts;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.text.JsonCursor;
import trotter.engine.text.Loss;
import trotter.engine.vector.Batch;
import trotter.formats.format.FileLoader;
import trotter.formats.format.FilePiece;
import trotter.formats.text.DataErrors;
import trotter.language.plan.Load;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;
import trotter.language.type.Type;

/** Reads a row from each record of a piece of JSON, and reports with its line what cannot be read. */
final class JsonReader implements FileLoader.PieceReader, JsonErrors {
    /** Limits a batch's rows times its fields, since a field takes room in every row that lacks its member. */
    private static final int MOST_VALUES = 1 << 18;

    private final JsonMapping mapping;
    private final Schema retyped;
    private final JsonRowParser parser;
    private final DataErrors errors;
    private final Casts casts;
    private final int batchRows;
    private final JsonRecords records;

    private final JsonCursor json;
    private boolean inChunk;

    JsonReader(FilePiece piece, JsonMapping mapping, Load load, TaskContext task, DataErrors errors)
            throws IOException {
        this.mapping = mapping;
        this.retyped = mapping.inferred() ? Schema.UNKNOWN : retyped(mapping.members(), load.schema());
        this.parser = new JsonRowParser(mapping, load.requiredColumns(), task::zone, this);
        this.json = parser.cursor();
        this.errors = errors;
        this.casts = new Casts(task, load.label().span(), "in " + errors.file());
        this.batchRows = Math.min(task.batchRows(), 1 + MOST_VALUES / (1 + values(mapping.members())));
        this.records = JsonRecords.of(errors.file(), piece, errors);
    }

    private static int values(Schema schema) {
        int count = schema.size();
        for (Field field : schema.fields()) {
            count += field.type() instanceof TupleType tuple ? values(tuple.schema()) : 0;
        }
        return count;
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

    @Override
    public @Nullable Batch next() throws IOException {
        while (inChunk || records.nextChunk()) {
            inChunk = parseSome();
            Batch rows = parser.build();
            if (rows.size() > 0) {
                return casts.castRows(rows, mapping.members(), retyped);
            }
        }
        return null;
    }

    /** Parses at most a batch of records, and tells whether the chunk may have more. */
    private boolean parseSome() {
        for (int i = 0; i < batchRows; i++) {
            if (!records.nextRecord(json)) {
                return false;
            }
            parser.add();
        }
        return true;
    }

    @Override
    public void lost(Loss loss, String name, Type type, int count, int position, String text) {
        long offset = records.offset(position);
        if (mapping.inferred()) {
            errors.report(
                    Check.NUMBERS,
                    "inferred " + name,
                    count,
                    () -> new DataErrors.Event(
                            "'" + name + "' is " + type.kind().withArticle()
                                    + " in the sample, but a later value is not",
                            offset,
                            Samples.quote(text),
                            JsonSample.FIX));
        } else if (loss == Loss.UNREADABLE) {
            errors.unreadable(name, type, count, offset, () -> Samples.quote(text));
        } else {
            errors.report(
                    Check.VALUES,
                    loss + " " + name,
                    count,
                    () -> new DataErrors.Event(
                            "a value of '" + name + "' " + loss.outcome(type),
                            offset,
                            Samples.quote(text),
                            loss.fix(type)));
        }
    }

    @Override
    public void report(@Nullable Check check, String kind, String message, String fix) {
        int start = records.start();
        errors.report(
                check,
                kind,
                1,
                () -> new DataErrors.Event(
                        message, records.offset(start), Samples.quote(json.data(), start, records.end() - start), fix));
    }

    @Override
    public void reportDamage(Check check, String message, String outcome, String fix) {
        report(check, message, errors.withOutcome(check, message, outcome), fix);
    }

    @Override
    public void badEncoding(String name, int count, int position, int length) {
        errors.badEncoding("'" + name + "'", count, records.offset(position), json.data(), position, length);
    }

    @Override
    public void unclosed() {
        if (records.isUnfinished()) {
            report(
                    Check.DELIMITER,
                    "'" + errors.file() + "' is cut short or corrupt: it ends inside a JSON object",
                    "copy or write the file again");
        }
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
