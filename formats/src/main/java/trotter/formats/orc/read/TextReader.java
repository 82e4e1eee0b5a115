package trotter.formats.orc.read;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Utf8;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.DictionaryVector;
import trotter.engine.vector.NullVector;
import trotter.engine.vector.Rows;
import trotter.engine.vector.Vector;
import trotter.language.type.FileType;
import trotter.language.type.Kind;

/** Text or bytes. Their lengths and contents are those of the values, or else of the entries of a dictionary. */
final class TextReader extends ColumnReader {
    private final ChunkStream contents;
    private final RunDecoder lengths;
    private final @Nullable RunDecoder ids;

    /** It stays bytes if an entry is not UTF-8, since that is reported for each row that has it. */
    private @Nullable BytesVector dictionary;

    TextReader(Stripe stripe, OrcType type) {
        super(stripe, type);
        ids = stripe.hasDictionary(type) ? indexed(stripe.integers(type, Stripe.DATA, false)) : null;
        contents = stripe.stream(type, ids == null ? Stripe.DATA : Stripe.DICTIONARY_DATA);
        lengths = stripe.integers(type, Stripe.LENGTH, false);
        if (ids == null) {
            indexed(contents);
            indexed(lengths);
        }
    }

    @Override
    Vector read(int count, int values, boolean @Nullable [] nulls) throws IOException {
        if (values == 0) {
            return new NullVector(count);
        } else if (ids == null) {
            return converted(bytes(values, nulls));
        }
        BytesVector entries = dictionary();
        int[] rows = checked(spread(ids.read(values), nulls), nulls, entries.size());
        Vector coded = nulls == null
                ? DictionaryVector.complete(count, entries, rows)
                : new DictionaryVector(count, entries, rows);
        return entries.kind() == type.type().kind() ? coded : converted(coded.flat());
    }

    @Override
    void skipValues(int values) throws IOException {
        if (ids == null) {
            contents.skip(Rows.sum(lengths(lengths.read(values)), values));
        } else {
            ids.skip(values);
        }
    }

    private Vector converted(Vector bytes) {
        return type.type().kind() == Kind.CHARARRAY ? stripe.scan().text(bytes) : bytes;
    }

    private BytesVector dictionary() throws IOException {
        if (dictionary == null) {
            contents.seek(() -> 0);
            lengths.seek(() -> 0);
            BytesVector entries = bytes(stripe.dictionarySize(type), null);
            dictionary = isText(entries) ? entries.as(type.type().kind()) : entries;
            contents.release();
            lengths.in.release();
        }
        return dictionary;
    }

    private BytesVector bytes(int values, boolean @Nullable [] nulls) throws IOException {
        int[] sizes = lengths(spread(lengths.read(values), nulls));
        int[] starts = new int[sizes.length];
        byte[] data = contents.read(Rows.starts(sizes, sizes.length, 0, starts, 0));
        if (type.type() instanceof FileType bounded) {
            for (int i = 0; i < sizes.length; i++) {
                sizes[i] = shortened(data, starts[i], sizes[i], bounded);
            }
        }
        return new BytesVector(Kind.BYTEARRAY, sizes.length, data, starts, sizes, nulls);
    }

    /** The length of a char or varchar, less any characters past its limit and the spaces that pad a char. */
    private static int shortened(byte[] data, int start, int length, FileType type) {
        int kept = length <= type.size() ? length : 0;
        for (int characters = 0; kept < length; kept++) {
            if ((data[start + kept] & 0xC0) != 0x80 && ++characters > type.size()) {
                break;
            }
        }
        while (type.name() == FileType.Name.CHAR && kept > 0 && data[start + kept - 1] == ' ') {
            kept--;
        }
        return kept;
    }

    private static boolean isText(BytesVector entries) {
        for (int i = 0; i < entries.size(); i++) {
            if (!Utf8.isValid(entries.data(), entries.starts()[i], entries.lengths()[i])) {
                return false;
            }
        }
        return true;
    }

    private static int[] checked(long[] stored, boolean @Nullable [] nulls, int entries) {
        int[] ids = new int[stored.length];
        long signs = 0;
        for (int i = 0; i < ids.length; i++) {
            signs |= stored[i] | (entries - 1 - stored[i]);
            ids[i] = (int) stored[i] | (nulls != null && nulls[i] ? -1 : 0);
        }
        if (signs < 0) {
            throw new IllegalArgumentException("a value is not in its column's dictionary");
        }
        return ids;
    }
}
