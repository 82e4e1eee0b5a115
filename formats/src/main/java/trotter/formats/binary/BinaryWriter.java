package trotter.formats.binary;

import trotter.engine.task.TaskContext;
import trotter.engine.text.TextBuffer;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BytesVector;
import trotter.formats.format.Destination;
import trotter.formats.format.PartWriter;
import trotter.language.type.Kind;
import trotter.language.value.Bag;
import trotter.language.value.Bytes;
import trotter.language.value.Tuple;

/** One part of BinStorage's output. */
final class BinaryWriter extends PartWriter {
    BinaryWriter(Destination destination, String part, TaskContext task) {
        super(destination, part, null, task);
    }

    @Override
    protected void print(Batch rows, TextBuffer bytes) {
        BufferEncoder encoder = new BufferEncoder(bytes);
        for (int row = 0; row < rows.size(); row++) {
            encoder.put(BinStorage.MARKER, BinStorage.MARKER_BYTES);
            encoder.startTuple(rows.width(row));
            for (int i = 0; i < rows.width(row); i++) {
                if (rows.columns()[i] instanceof BytesVector text && !text.isNull(row)) {
                    encoder.bytes(text.kind(), text.data(), text.starts()[row], text.lengths()[row]);
                } else {
                    encoder.value(rows.columns()[i].get(row));
                }
            }
        }
    }

    private static final class BufferEncoder extends BinaryEncoder<RuntimeException> {
        private final TextBuffer out;

        BufferEncoder(TextBuffer out) {
            this.out = out;
        }

        @Override
        protected void put(long value, int size) {
            for (int shift = 8 * (size - 1); shift >= 0; shift -= 8) {
                out.append((int) (value >>> shift));
            }
        }

        @Override
        protected void put(byte[] data, int start, int length) {
            out.append(data, start, length);
        }

        @Override
        protected void other(Object value) {
            if (value instanceof Tuple tuple) {
                startTuple(tuple.size());
                for (Object field : tuple.fields()) {
                    value(field);
                }
            } else if (value instanceof Bag bag) {
                put(Kind.BAG.code(), 1);
                put(bag.size(), Long.BYTES);
                bag.forEach(row -> value(row.orNull()));
            } else {
                bytes(Kind.BYTEARRAY, ((Bytes) value).array());
            }
        }
    }
}
