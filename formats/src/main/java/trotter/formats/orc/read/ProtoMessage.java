package trotter.formats.orc.read;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import trotter.engine.vector.Words;

/**
 * A message of Protocol Buffers, whose fields are asked for by their numbers in {@code orc_proto.proto}. A field that is
 * absent is zero or empty. A message inside it is decoded only when it is asked for.
 */
final class ProtoMessage {
    static final ProtoMessage EMPTY = new ProtoMessage(new byte[0]);

    private static final int VARINT = 0;
    private static final int FIXED_64 = 1;
    private static final int BYTES = 2;
    private static final int FIXED_32 = 5;

    private final byte[] data;

    /** For each field: its number and wire type, then its value or else its length, and then where it ends. */
    private long[] fields = new long[12];

    private int used;

    ProtoMessage(byte[] data) {
        this(data, 0, data.length);
    }

    private ProtoMessage(byte[] data, int from, int end) {
        this.data = data;
        for (Cursor in = new Cursor(from, end); in.at < end; ) {
            long tag = in.varint();
            int type = (int) tag & 7;
            require(tag >= 8 && (type <= BYTES || type == FIXED_32));
            long value = type == FIXED_64 ? Long.BYTES : type == FIXED_32 ? Integer.BYTES : in.varint();
            if (type != VARINT) {
                require(value >= 0 && value <= end - in.at);
                in.at += (int) value;
            }
            fields = used == fields.length ? Arrays.copyOf(fields, 2 * used) : fields;
            fields[used++] = tag;
            fields[used++] = value;
            fields[used++] = in.at;
        }
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException("its metadata is malformed");
        }
    }

    boolean hasNumber(int id) {
        return find(id, VARINT) >= 0;
    }

    boolean hasText(int id) {
        return find(id, BYTES) >= 0;
    }

    long number(int id) {
        return number(id, 0);
    }

    long number(int id, long absent) {
        int field = find(id, VARINT);
        return field < 0 ? absent : fields[field + 1];
    }

    long signed(int id) {
        return RunDecoder.signed(number(id));
    }

    /** NaN if it is absent. */
    double floating(int id) {
        int field = find(id, FIXED_64);
        return field < 0 ? Double.NaN : Double.longBitsToDouble(Words.read(data, start(field)));
    }

    String text(int id) {
        int field = find(id, BYTES);
        return field < 0 ? "" : textAt(field);
    }

    ProtoMessage message(int id) {
        int field = find(id, BYTES);
        return field < 0 ? EMPTY : messageAt(field);
    }

    List<String> texts(int id) {
        return all(id, this::textAt);
    }

    List<ProtoMessage> messages(int id) {
        return all(id, this::messageAt);
    }

    /** A repeated number, which a writer may or may not pack. */
    List<Long> numbers(int id) {
        List<Long> numbers = new ArrayList<>();
        for (int field = 0; field < used; field += 3) {
            if (fields[field] == (id << 3 | VARINT)) {
                numbers.add(fields[field + 1]);
            } else if (fields[field] == (id << 3 | BYTES)) {
                for (Cursor in = new Cursor(start(field), (int) fields[field + 2]); in.at < in.end; ) {
                    numbers.add(in.varint());
                }
            }
        }
        return numbers;
    }

    private <T> List<T> all(int id, IntFunction<T> decode) {
        List<T> items = new ArrayList<>();
        for (int field = 0; field < used; field += 3) {
            if (fields[field] == (id << 3 | BYTES)) {
                items.add(decode.apply(field));
            }
        }
        return items;
    }

    /** The last of several counts. The result is negative if there is none. */
    private int find(int id, int type) {
        int field = used - 3;
        while (field >= 0 && fields[field] != (id << 3 | type)) {
            field -= 3;
        }
        return field;
    }

    private int start(int field) {
        return (int) (fields[field + 2] - fields[field + 1]);
    }

    private String textAt(int field) {
        return new String(data, start(field), (int) fields[field + 1], StandardCharsets.UTF_8);
    }

    private ProtoMessage messageAt(int field) {
        return new ProtoMessage(data, start(field), (int) fields[field + 2]);
    }

    private final class Cursor {
        private final int end;
        private int at;

        Cursor(int at, int end) {
            this.at = at;
            this.end = end;
        }

        long varint() {
            long value = 0;
            for (int shift = 0, next = -1; next < 0; shift += 7) {
                require(at < end && shift < Long.SIZE);
                next = data[at++];
                value |= (long) (next & 0x7F) << shift;
            }
            return value;
        }
    }
}
