package trotter.formats.text.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import trotter.engine.cast.Samples;
import trotter.engine.task.Check;
import trotter.engine.vector.BytesVector;
import trotter.formats.file.DataFile;
import trotter.formats.format.FilePiece;
import trotter.formats.format.LoadSchemas;
import trotter.formats.text.DataErrors;
import trotter.formats.text.Dialect;
import trotter.formats.text.FieldIndex;
import trotter.formats.text.FieldsRead;
import trotter.formats.text.RecordChunks;
import trotter.formats.text.TextFile;
import trotter.language.setting.Settings;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Caster;
import trotter.language.type.Kind;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Infers the types of the fields that a header names from the first rows, and checks that all later rows fit them. */
public final class HeaderTypes {
    public static final int SAMPLED_FILES = 32;

    private static final long BYTES_PER_FILE = 1 << 20;
    private static final long BYTES_IN_ALL = 4 << 20;

    private HeaderTypes() {}

    /** About how much of each file's start is sampled. */
    public static long sampledBytes(int files) {
        return Math.min(BYTES_PER_FILE, BYTES_IN_ALL / files);
    }

    static List<Type> infer(List<DataFile> files, int columns, Dialect dialect, Settings settings) {
        int[][] counts = new int[columns][LiteralKind.values().length];
        long share = sampledBytes(files.size());
        for (DataFile data : files) {
            TextFile file = new TextFile(data, dialect, settings);
            FieldIndex index = file.newIndex();
            try (RecordChunks chunks = file.chunks(FilePiece.whole(data))) {
                for (int first = 1; chunks.offset(chunks.to()) < share && chunks.next(); first = 0) {
                    index.scan(chunks);
                    for (int row = first; row < index.rows(); row++) {
                        observe(index, row, counts);
                    }
                }
            } catch (IOException failure) {
                throw file.cannotRead(failure);
            }
        }
        List<Type> types = new ArrayList<>();
        for (int[] column : counts) {
            types.add(type(column));
        }
        return types;
    }

    /** A row with more values than the header has names says nothing of the columns. */
    private static void observe(FieldIndex index, int row, int[][] counts) {
        int width = index.filledWidth(row);
        for (int i = 0; i < width && width <= counts.length; i++) {
            counts[i][
                    LiteralKind.of(index.data, index.fieldStart(row, i), index.fieldEnd(row, i))
                            .ordinal()]++;
        }
    }

    /** @param counts how many of a column's values are of each kind of literal */
    private static Type type(int[] counts) {
        Set<LiteralKind> seen = EnumSet.noneOf(LiteralKind.class);
        int numbers = 0;
        for (LiteralKind literal : LiteralKind.values()) {
            if (literal != LiteralKind.EMPTY && counts[literal.ordinal()] > 0) {
                seen.add(literal);
                numbers += literal.isNumber() ? counts[literal.ordinal()] : 0;
            }
        }
        if (seen.isEmpty()) {
            return ByteArrayType.TEXT;
        }
        for (Type type : List.of(SimpleType.INFERRED_BOOLEAN, SimpleType.INFERRED_LONG, SimpleType.DOUBLE)) {
            if (fitting(type.kind()).containsAll(seen)) {
                return type;
            }
        }
        int words = counts[LiteralKind.TEXT.ordinal()] + counts[LiteralKind.BOOLEAN.ordinal()];
        if (numbers <= words || seen.contains(LiteralKind.CODE)) {
            return SimpleType.CHARARRAY;
        } else if (words > 0) {
            // As a chararray, a column of numbers with a stray word would be ordered as text without a warning.
            return ByteArrayType.TEXT;
        }
        boolean whole = Collections.disjoint(seen, EnumSet.of(LiteralKind.DOUBLE, LiteralKind.OTHER_DOUBLE));
        return new ByteArrayType(Caster.TEXT, whole ? SimpleType.LONG : SimpleType.DOUBLE);
    }

    private static Set<LiteralKind> fitting(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> EnumSet.of(LiteralKind.EMPTY, LiteralKind.BOOLEAN);
            case LONG -> EnumSet.of(LiteralKind.EMPTY, LiteralKind.SMALL_LONG, LiteralKind.LARGE_LONG);
            default -> EnumSet.of(LiteralKind.EMPTY, LiteralKind.SMALL_LONG, LiteralKind.DOUBLE);
        };
    }

    /**
     * Reports the values of a field that its inferred type would change. A mark for no value is left to become null,
     * with the usual warning.
     *
     * @param offsets where each row starts in the file
     */
    public static void check(
            BytesVector text, FieldsRead read, int field, IntToLongFunction offsets, DataErrors errors) {
        Kind kind = read.schema().typeAt(field).kind();
        if (kind == Kind.CHARARRAY || kind == Kind.BYTEARRAY) {
            return;
        }
        Set<LiteralKind> fitting = fitting(kind);
        for (int row = 0; row < text.size(); row++) {
            int length = text.lengths()[row];
            LiteralKind literal = LiteralKind.of(text.data(), text.starts()[row], text.starts()[row] + length);
            if (fitting.contains(literal) || literal == LiteralKind.MISSING) {
                continue;
            }
            boolean sameValue = kind == Kind.DOUBLE
                    ? literal.isNumber() && length <= LiteralKind.EXACT_DOUBLE_DIGITS
                    : kind == Kind.LONG && literal == LiteralKind.PADDED_LONG;
            boolean wider = kind == Kind.LONG && literal.isNumber() && !sameValue;
            String name = LoadSchemas.nameAt(read.schema(), field);
            int found = row;
            errors.report(
                    sameValue ? Check.VALUES : Check.NUMBERS,
                    "inferred " + field + sameValue,
                    1,
                    () -> new DataErrors.Event(
                            "'" + name + "' is " + kind.withArticle() + " in the first rows, but a later value "
                                    + (sameValue ? "is not written as one prints" : "is not"),
                            offsets.applyAsLong(found),
                            Samples.quote(text, found),
                            "declare the types: " + read.asClause(field, wider ? Kind.DOUBLE : Kind.CHARARRAY)));
        }
    }
}
