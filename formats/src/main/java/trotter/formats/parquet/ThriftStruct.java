package trotter.formats.parquet;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.typed.FileWindow;

/**
 * A struct in Thrift's compact protocol, whose fields are decoded when they are asked for by their numbers in {@code
 * parquet.thrift}. Parquet's own classes decode every field of every column, which takes a new JVM 0.15 s for a
 * file of 1 GB. It never changes, so threads share it.
 */
final class ThriftStruct {
    /** The bytes end before the struct does. */
    static final class Truncated extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        Truncated() {
            super("its metadata ends too early");
        }
    }

    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int SHORT = 4;
    private static final int INT = 5;
    private static final int LONG = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int MAP = 11;
    private static final int STRUCT = 12;

    /** Fields with higher numbers are skipped. */
    private static final int FIELDS = 20;

    private static final int DEEPEST = 64;

    private final byte[] data;
    private final int end;
    private final byte[] types = new byte[FIELDS];
    private final int[] starts = new int[FIELDS];

    /** The struct that starts at {@code from}, and ends no later than {@code limit}. */
    ThriftStruct(byte[] data, int from, int limit) {
        this.data = data;
        Cursor in = new Cursor(data, from, limit);
        int id = 0;
        for (int header = in.next(); header != 0; header = in.next()) {
            id = header >>> 4 == 0 ? (int) in.signed() : id + (header >>> 4);
            if (id >= 0 && id < FIELDS) {
                types[id] = (byte) (header & 15);
                starts[id] = in.at;
            }
            in.skip(header & 15, 0);
        }
        end = in.at;
    }

    /** Metadata from a file, in bytes of its own. */
    static ThriftStruct read(FileWindow window, long position, int count) throws IOException {
        int at = window.read(position, count);
        return new ThriftStruct(Arrays.copyOfRange(window.data(), at, at + count), 0, count);
    }

    int end() {
        return end;
    }

    boolean has(int id) {
        return types[id] != 0;
    }

    /** The number of the field that a union has, or 0 if it is of a later version of the format. */
    int chosen() {
        int id = FIELDS - 1;
        while (id > 0 && !has(id)) {
            id--;
        }
        return id;
    }

    boolean flag(int id, boolean absent) {
        return types[id] == TRUE || (types[id] != FALSE && absent);
    }

    long number(int id) {
        require(types[id] >= BYTE && types[id] <= LONG);
        return types[id] == BYTE ? data[starts[id]] : at(id).signed();
    }

    long number(int id, long absent) {
        return types[id] >= BYTE && types[id] <= LONG ? number(id) : absent;
    }

    int integer(int id) {
        return Math.toIntExact(number(id));
    }

    byte @Nullable [] bytes(int id) {
        return types[id] == BINARY ? at(id).bytes() : null;
    }

    /** Empty if it is absent. */
    String text(int id) {
        return types[id] == BINARY ? new String(at(id).bytes(), StandardCharsets.UTF_8) : "";
    }

    ThriftStruct struct(int id) {
        require(types[id] == STRUCT);
        return new ThriftStruct(data, starts[id], end);
    }

    /** The items of a list, as are the next two. An absent list is empty. */
    List<ThriftStruct> structs(int id) {
        return structs(id, Integer.MAX_VALUE);
    }

    List<ThriftStruct> structs(int id, int most) {
        List<ThriftStruct> items = new ArrayList<>();
        Cursor in = at(id);
        for (int left = Math.min(most, count(id, STRUCT, in)); left > 0; left--) {
            ThriftStruct item = new ThriftStruct(data, in.at, end);
            items.add(item);
            in.at = item.end;
        }
        return items;
    }

    byte[][] byteArrays(int id) {
        Cursor in = at(id);
        byte[][] items = new byte[count(id, BINARY, in)][];
        for (int i = 0; i < items.length; i++) {
            items[i] = in.bytes();
        }
        return items;
    }

    long[] numbers(int id) {
        Cursor in = at(id);
        long[] items = new long[count(id, (data[in.at] & 15) == INT ? INT : LONG, in)];
        for (int i = 0; i < items.length; i++) {
            items[i] = in.signed();
        }
        return items;
    }

    private int count(int id, int itemType, Cursor in) {
        return types[id] == LIST && (data[in.at] & 15) == itemType ? in.items(in.next()) : 0;
    }

    private Cursor at(int id) {
        return new Cursor(data, starts[id], end);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException("its metadata is malformed");
        }
    }

    private static final class Cursor {
        private final byte[] data;
        private final int limit;
        private int at;

        Cursor(byte[] data, int at, int limit) {
            this.data = data;
            this.at = at;
            this.limit = limit;
        }

        int next() {
            if (at >= limit) {
                throw new Truncated();
            }
            return data[at++] & 0xFF;
        }

        long unsigned() {
            long value = 0;
            for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
                next = next();
                value |= (long) (next & 0x7F) << shift;
            }
            return value;
        }

        long signed() {
            long zigzag = unsigned();
            return (zigzag >>> 1) ^ -(zigzag & 1);
        }

        /** A count of things that each take at least a byte. */
        int length(long count) {
            if (count < 0 || count > limit - at) {
                throw new Truncated();
            }
            return (int) count;
        }

        int items(int header) {
            return length(header >>> 4 == 15 ? unsigned() : header >>> 4);
        }

        byte[] bytes() {
            int length = length(unsigned());
            at += length;
            return Arrays.copyOfRange(data, at - length, at);
        }

        /** Passes a field's value. That of a boolean is in its header. */
        void skip(int type, int depth) {
            switch (type) {
                case TRUE, FALSE -> {}
                case SHORT, INT, LONG -> unsigned();
                case BYTE, DOUBLE, BINARY -> {
                    int length = length(type == BINARY ? unsigned() : type == BYTE ? 1 : Double.BYTES);
                    at += length;
                }
                default -> skipNested(type, depth + 1);
            }
        }

        private void skipNested(int type, int depth) {
            require(type >= LIST && type <= STRUCT && depth < DEEPEST);
            if (type == STRUCT) {
                for (int header = next(); header != 0; header = next()) {
                    if (header >>> 4 == 0) {
                        unsigned();
                    }
                    skip(header & 15, depth);
                }
            } else if (type == MAP) {
                int count = length(unsigned());
                for (int header = count == 0 ? 0 : next(); count > 0; count--) {
                    skipItem(header >>> 4, depth);
                    skipItem(header & 15, depth);
                }
            } else {
                int header = next();
                for (int count = items(header); count > 0; count--) {
                    skipItem(header & 15, depth);
                }
            }
        }

        private void skipItem(int type, int depth) {
            skip(type == TRUE || type == FALSE ? BYTE : type, depth);
        }
    }
}
