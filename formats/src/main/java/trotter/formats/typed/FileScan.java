package trotter.formats.typed;

import trotter.engine.cast.Casts;
import trotter.engine.task.Check;
import trotter.engine.task.TaskContext;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapKeys;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.formats.file.DataFile;
import trotter.language.plan.RequiredColumns;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;

/** What one LOAD asks of one file. Columns are numbered as in that file. */
public record FileScan(
        RequiredColumns requiredColumns,
        StatisticsFilter predicates,
        Casts casts,
        TaskContext task,
        Span span,
        DataFile file,
        TypedFormat format) {

    private static final long LEAST_BATCH_BYTES = 1 << 20;
    private static final long MOST_BATCH_BYTES = 4 << 20;

    /** About how many bytes a batch of several rows may hold. */
    public long batchBytes() {
        return Math.max(
                LEAST_BATCH_BYTES, Math.min(MOST_BATCH_BYTES, task.spiller().assuredBufferBytes()));
    }

    public FileScan withTask(TaskContext other) {
        return new FileScan(requiredColumns, predicates, new Casts(other, span), other, span, file, format);
    }

    /** The error for a failure to read a lazy vector, which a later step meets in place of the loader. */
    public ScriptException explain(Exception failure) {
        try {
            file.checkUnchanged();
        } catch (ScriptException changed) {
            return changed.orAt(span);
        }
        return format.explain(file, failure).orAt(span);
    }

    /** Reports that this many dates or timestamps, if any, are infinite and have become null. */
    public void reportInfinite(int count) {
        if (count > 0) {
            task.warnings()
                    .report(
                            Check.VALUES,
                            span + " infinite",
                            count,
                            () -> Diagnostic.warning("an infinite date or timestamp cannot be read as datetime", span)
                                    .withNote("in '" + file + "'")
                                    .withNote("it becomes null"));
        }
    }

    /** Chararrays from bytes that the file claims are UTF-8. */
    public Vector text(Vector bytes) {
        // One pass over an array that holds little else is quicker than one for each value.
        if (bytes instanceof BytesVector text
                && text.kind() == Kind.BYTEARRAY
                && text.data().length <= 2 * text.bytes() + Words.SLACK
                && isAscii(text.data())) {
            return text.as(Kind.CHARARRAY);
        }
        return casts.cast(bytes, ByteArrayType.TEXT, SimpleType.CHARARRAY);
    }

    private static boolean isAscii(byte[] data) {
        long bits = Words.readUpTo(data, data.length & -Long.BYTES, data.length % Long.BYTES);
        for (int at = 0; at < data.length - 7; at += Long.BYTES) {
            bits |= Words.read(data, at);
        }
        return (bits & Utf8.HIGH_BITS) == 0;
    }

    /** Maps from bags of keys and values. The keys may be of any type, and the last value of a repeated one counts. */
    public MapVector maps(BagVector entries) {
        BagVector pairs = entries.compact();
        return text(pairs.rows().column(0)) instanceof BytesVector keys
                ? MapKeys.keepingLast(pairs, keys)
                : new MapVector(pairs);
    }
}
