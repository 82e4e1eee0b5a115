package trotter.engine.text;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.type.BagType;
import trotter.language.type.ByteArrayType;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.type.TupleType;
import trotter.language.type.Type;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/**
 * Reads tuples, bags and maps. There is one collector for each part of the declared type, so only the type's depth
 * reaches the stack, never the text's. Collectors note where simple values lie; those are then cast as whole columns.
 */
final class NestedText {
    private static final int FAILED = -1;

    private static final boolean[] PUNCTUATION = new boolean[256];

    static {
        for (char mark : "()[]{},".toCharArray()) {
            PUNCTUATION[mark] = true;
        }
    }

    private final byte[] data;
    private final DateTimeZone zone;
    private final BitSet unreadable = new BitSet();

    /** The closing brackets that a value of no declared type still owes. */
    private byte[] owed = new byte[16];

    private int row;
    private int end;

    private NestedText(byte[] data, DateTimeZone zone) {
        this.data = data;
        this.zone = zone;
    }

    static Vector read(BytesVector text, Type type, DateTimeZone zone, IntConsumer unreadableRow) {
        return new NestedText(text.data(), zone).read(text, type, unreadableRow);
    }

    private Vector read(BytesVector text, Type type, IntConsumer unreadableRow) {
        Collector values = collector(type);
        for (row = 0; row < text.size(); row++) {
            int start = text.starts()[row];
            end = start + text.lengths()[row];
            if (values.parse(start) == FAILED) {
                values.truncate(row);
                values.addNull();
                unreadable.set(row, end > start);
            }
        }
        Vector vector = values.build();
        for (int bad = unreadable.nextSetBit(0); bad >= 0; bad = unreadable.nextSetBit(bad + 1)) {
            unreadableRow.accept(bad);
        }
        return vector;
    }

    private Collector collector(Type type) {
        if (type instanceof BagType bag) {
            return new Bags(bag.schema());
        } else if (type instanceof MapType map) {
            return new Maps(map.value());
        }
        return tuples(((TupleType) type).schema());
    }

    private Collector tuples(Schema schema) {
        return schema.size() == 0 ? new LooseTuples() : new Tuples(schema);
    }

    private int find(int from, char wanted, char other) {
        for (int at = from; at < end; at++) {
            if (data[at] == wanted || data[at] == other) {
                return at;
            }
        }
        return FAILED;
    }

    /** The first comma or {@code closer} outside brackets. Brackets that do not pair up fail. */
    private int findBalanced(int from, char closer) {
        int depth = 0;
        for (int at = from; at < end; at++) {
            byte next = data[at];
            if (!PUNCTUATION[next & 0xFF]) {
                continue;
            }
            if (depth == 0 && (next == ',' || next == closer)) {
                return at;
            } else if (next == '(' || next == '[' || next == '{') {
                owed = depth == owed.length ? Arrays.copyOf(owed, 2 * depth) : owed;
                owed[depth++] = (byte) (next == '(' ? ')' : next == '[' ? ']' : '}');
            } else if ((next == ')' || next == ']' || next == '}') && (depth == 0 || owed[--depth] != next)) {
                return FAILED;
            }
        }
        return FAILED;
    }

    /** Values as ranges of something: of the text, or of another collector's values. A negative length is null. */
    private abstract static class Collector {
        int size;
        int[] starts = new int[16];
        int[] lengths = new int[16];

        /** Adds a value and returns where it ends. After {@code FAILED}, the caller must truncate. */
        abstract int parse(int from);

        abstract Vector build();

        void addNull() {
            add(0, -1);
        }

        void truncate(int count) {
            size = count;
        }

        final void add(int start, int length) {
            if (size == starts.length) {
                starts = Arrays.copyOf(starts, size < 4096 ? 16 * size : 2 * size);
                lengths = Arrays.copyOf(lengths, starts.length);
            }
            starts[size] = start;
            lengths[size++] = length;
        }

        /** Where the ranges of the first values end. */
        final int endOf(int count) {
            return count == 0 ? 0 : starts[count - 1] + Math.max(0, lengths[count - 1]);
        }

        /** Turns negative lengths into flags. */
        final boolean @Nullable [] takeNulls() {
            boolean[] nulls = null;
            for (int i = 0; i < size; i++) {
                if (lengths[i] < 0) {
                    nulls = nulls == null ? new boolean[size] : nulls;
                    nulls[i] = true;
                    lengths[i] = 0;
                }
            }
            return nulls;
        }
    }

    /** Text that is cast once it is all found. */
    private final class Slices extends Collector {
        private final Type type;
        private final char terminator;
        private int[] owners = new int[16];

        Slices(Type type, char terminator) {
            this.type = type;
            this.terminator = terminator;
        }

        @Override
        int parse(int from) {
            int to = find(from, terminator, terminator);
            if (to != FAILED) {
                addText(from, to);
            }
            return to;
        }

        void addText(int from, int to) {
            add(from, to - from);
            owners = owners.length < starts.length ? Arrays.copyOf(owners, starts.length) : owners;
            owners[size - 1] = row;
        }

        @Override
        Vector build() {
            BytesVector text = new BytesVector(Kind.BYTEARRAY, size, data, starts, lengths, takeNulls());
            return type.kind() == Kind.BYTEARRAY
                    ? text
                    : TextValues.read(text, type, zone, bad -> unreadable.set(owners[bad]));
        }
    }

    /** Tuples of declared fields. A simple field runs to the next comma, or if it is the last, to the next bracket. */
    private final class Tuples extends Collector {
        private final Collector[] fields;

        Tuples(Schema schema) {
            fields = new Collector[schema.size()];
            for (int i = 0; i < fields.length; i++) {
                Type type = schema.typeAt(i);
                fields[i] = type.kind().isComplex() ? collector(type) : new Slices(type, terminator(i));
            }
        }

        private char terminator(int field) {
            return field == fields.length - 1 ? ')' : ',';
        }

        @Override
        int parse(int from) {
            int at = find(from, '(', '(');
            for (int i = 0; i < fields.length && at != FAILED; i++) {
                at++;
                if (!(fields[i] instanceof Slices) && at < end && data[at] == terminator(i)) {
                    fields[i].addNull();
                } else {
                    at = fields[i].parse(at);
                    at = at == FAILED ? FAILED : find(at, terminator(i), terminator(i));
                }
            }
            add(0, 0);
            return at == FAILED ? FAILED : at + 1;
        }

        @Override
        void addNull() {
            super.addNull();
            for (Collector field : fields) {
                field.addNull();
            }
        }

        @Override
        void truncate(int count) {
            size = count;
            for (Collector field : fields) {
                field.truncate(count);
            }
        }

        @Override
        TupleVector build() {
            Vector[] columns = new Vector[fields.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = fields[i].build();
            }
            return new TupleVector(Batch.of(size, columns), takeNulls());
        }
    }

    /** Values that are each a run of members. */
    private abstract static class Runs extends Collector {
        final Collector members;

        Runs(Collector members) {
            this.members = members;
        }

        @Override
        void addNull() {
            add(members.size, -1);
        }

        @Override
        void truncate(int count) {
            size = count;
            members.truncate(endOf(count));
        }
    }

    /** Tuples of any width. */
    private final class LooseTuples extends Runs {
        /** Columns cost rows times the greatest width, so one very wide tuple among narrow ones is kept boxed. */
        private static final int CELLS_PER_FIELD = 16;

        LooseTuples() {
            super(new Slices(ByteArrayType.TEXT, ','));
        }

        @Override
        int parse(int from) {
            int first = members.size;
            int at = find(from, '(', '(');
            while (at != FAILED && data[at] != ')') {
                int start = at + 1;
                at = findBalanced(start, ')');
                members.add(start, at - start);
            }
            add(first, members.size - first);
            return at == FAILED ? FAILED : at + 1;
        }

        @Override
        Vector build() {
            boolean[] nulls = takeNulls();
            Vector text = members.build();
            int widest = 0;
            for (int i = 0; i < size; i++) {
                widest = Math.max(widest, lengths[i]);
            }
            if ((long) widest * size > CELLS_PER_FIELD * ((long) members.size + size)) {
                return boxed(text, nulls);
            }
            Vector[] columns = new Vector[widest];
            int[] picked = new int[size];
            for (int field = 0; field < widest; field++) {
                for (int i = 0; i < size; i++) {
                    picked[i] = field < lengths[i] ? starts[i] + field : -1;
                }
                columns[field] = text.gather(picked, size);
            }
            return new TupleVector(
                    new Batch(size, columns, (long) widest * size == members.size ? null : lengths), nulls);
        }

        private Vector boxed(Vector text, boolean @Nullable [] nulls) {
            @Nullable Object[] tuples = new Object[size];
            for (int i = 0; i < size; i++) {
                @Nullable Object[] fields = new Object[lengths[i]];
                for (int field = 0; field < fields.length; field++) {
                    fields[field] = text.get(starts[i] + field);
                }
                tuples[i] = nulls != null && nulls[i] ? null : new Tuple(fields);
            }
            return new ObjectVector(size, tuples);
        }
    }

    private final class Bags extends Runs {
        Bags(Schema schema) {
            super(tuples(schema));
        }

        @Override
        int parse(int from) {
            int first = members.size;
            int at = find(from, '{', '{');
            while (at != FAILED && data[at] != '}') {
                at = find(at + 1, '(', '}');
                if (at != FAILED && data[at] == '(') {
                    at = members.parse(at);
                    at = at == FAILED ? FAILED : find(at, ',', '}');
                }
            }
            add(first, members.size - first);
            return at == FAILED ? FAILED : at + 1;
        }

        @Override
        Vector build() {
            boolean[] nulls = takeNulls();
            Vector rows = members.build();
            if (rows instanceof TupleVector tuples) {
                return new BagVector(size, tuples.fields(), starts, lengths, nulls);
            }
            @Nullable Object[] bags = new Object[size];
            for (int i = 0; i < size; i++) {
                List<Tuple> tuples = new ArrayList<>();
                for (int member = 0; member < lengths[i]; member++) {
                    tuples.add((Tuple) Objects.requireNonNull(rows.get(starts[i] + member)));
                }
                bags[i] = nulls != null && nulls[i] ? null : Bag.of(tuples);
            }
            return new ObjectVector(size, bags);
        }
    }

    /** The members are the keys. Of two equal keys, the last one's value counts. */
    private final class Maps extends Runs {
        private static final int KEYS_WORTH_HASHING = 16;

        private final Slices values;

        Maps(Type value) {
            super(new Slices(SimpleType.CHARARRAY, '#'));
            values = new Slices(value, ',');
        }

        @Override
        int parse(int from) {
            int first = members.size;
            int at = find(from, '[', '[');
            if (at != FAILED && at + 1 < end && data[at + 1] == ']') {
                at++;
            }
            while (at != FAILED && data[at] != ']') {
                int hash = members.parse(at + 1);
                at = hash == FAILED || hash == at + 1 ? FAILED : findBalanced(hash + 1, ']');
                if (at > hash + 1) {
                    values.addText(hash + 1, at);
                } else {
                    values.addNull();
                }
            }
            if (at == FAILED) {
                return FAILED;
            }
            dropRepeats(first);
            add(first, members.size - first);
            return at + 1;
        }

        private void dropRepeats(int first) {
            Map<ByteBuffer, Integer> places = members.size - first > KEYS_WORTH_HASHING ? new HashMap<>() : null;
            int kept = first;
            for (int i = first; i < members.size; i++) {
                int start = members.starts[i];
                int length = members.lengths[i];
                int place = first;
                if (places != null) {
                    Integer earlier = places.putIfAbsent(ByteBuffer.wrap(data, start, length), kept);
                    place = earlier == null ? kept : earlier;
                }
                while (place < kept && !isKey(place, start, length)) {
                    place++;
                }
                members.starts[place] = start;
                members.lengths[place] = length;
                values.starts[place] = values.starts[i];
                values.lengths[place] = values.lengths[i];
                kept = Math.max(kept, place + 1);
            }
            members.truncate(kept);
            values.truncate(kept);
        }

        private boolean isKey(int place, int start, int length) {
            int other = members.starts[place];
            return members.lengths[place] == length
                    && data[other] == data[start]
                    && Arrays.equals(data, start, start + length, data, other, other + length);
        }

        @Override
        void truncate(int count) {
            super.truncate(count);
            values.truncate(members.size);
        }

        @Override
        Vector build() {
            Batch entries = Batch.of(members.size, members.build(), values.build());
            return new MapVector(new BagVector(size, entries, starts, lengths, takeNulls()));
        }
    }
}
