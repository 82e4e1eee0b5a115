package trotter.formats.binary;

import java.nio.ByteBuffer;
import trotter.language.type.Kind;

/** Finds where BinStorage's rows end without decoding them. It leaves the checks of their values to the decoder. */
final class RowEnds {
    private RowEnds() {}

    /** The end of the row that starts at a position, or -1 unless it clearly lies before the buffer's limit. */
    static int after(ByteBuffer bytes, int start) {
        long at = (long) start + BinStorage.MARKER_BYTES;
        for (long values = 1; values > 0; values--) {
            if (at + 1 + Long.BYTES > bytes.limit()) {
                return -1;
            }
            byte code = bytes.get((int) at++);
            int payload = (int) at;
            Kind kind = BinaryDecoder.kindOf(code);
            if (kind == null) {
                return -1;
            }
            long length = Integer.toUnsignedLong(bytes.getInt(payload));
            at += switch (kind) {
                case NULL -> 0;
                case BOOLEAN -> 1;
                case INT, FLOAT, TUPLE, MAP -> Integer.BYTES;
                case LONG, DOUBLE, BAG -> Long.BYTES;
                case DATETIME -> Long.BYTES + (code == BinStorage.PRECISE_DATETIME ? 2 : 1) * Short.BYTES;
                case CHARARRAY ->
                    code == BinStorage.LONG_CHARARRAY ? Integer.BYTES + length : Character.BYTES + (length >>> 16);
                case BYTEARRAY, BIGINTEGER, BIGDECIMAL -> Integer.BYTES + length;
            };
            long inside = kind == Kind.TUPLE
                    ? length
                    : kind == Kind.MAP ? 2 * length : kind == Kind.BAG ? bytes.getLong(payload) : 0;
            if (inside < 0 || inside > bytes.limit()) {
                return -1;
            }
            values += inside;
        }
        return at > bytes.limit() ? -1 : (int) at;
    }
}
