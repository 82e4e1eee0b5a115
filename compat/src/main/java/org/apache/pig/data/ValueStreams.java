package org.apache.pig.data;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import trotter.formats.binary.BinaryDecoder;
import trotter.formats.binary.BinaryEncoder;
import trotter.language.type.Kind;
import trotter.language.value.Timestamp;

/** Fits BinStorage's encoding to Java's data streams and to the API's classes of values. */
final class ValueStreams {
    private ValueStreams() {}

    static final class DataOutputEncoder extends BinaryEncoder<IOException> {
        private final DataOutput out;

        DataOutputEncoder(DataOutput out) {
            this.out = out;
        }

        @Override
        protected void put(long value, int size) throws IOException {
            switch (size) {
                case Byte.BYTES -> out.writeByte((int) value);
                case Short.BYTES -> out.writeShort((int) value);
                case Integer.BYTES -> out.writeInt((int) value);
                default -> out.writeLong(value);
            }
        }

        @Override
        protected void put(byte[] data, int start, int length) throws IOException {
            out.write(data, start, length);
        }

        @Override
        protected int codeOf(Map<?, ?> map) {
            return DataType.findType(map);
        }

        @Override
        protected void other(Object value) throws IOException {
            if (value instanceof Tuple tuple) {
                startTuple(tuple.size());
                for (Object field : tuple) {
                    value(field);
                }
            } else if (value instanceof DataByteArray bytes) {
                bytes(Kind.BYTEARRAY, bytes.get());
            } else if (value instanceof DataBag bag) {
                out.writeByte(DataType.BAG);
                rows(bag.size(), bag);
            } else if (value instanceof Byte number) {
                out.writeByte(DataType.BYTE);
                out.writeByte(number);
            } else if (value instanceof WritableComparable<?> writable) {
                out.writeByte(DataType.GENERIC_WRITABLECOMPARABLE);
                value(value.getClass().getName());
                writable.write(out);
            } else {
                throw new ExecException(
                        "Pig has no type for a " + value.getClass().getName());
            }
        }
    }

    static final class DataInputDecoder extends BinaryDecoder {
        private final DataInput in;
        private byte[] scratch = new byte[Long.BYTES];
        private ByteBuffer buffer = ByteBuffer.wrap(scratch);

        DataInputDecoder(DataInput in) {
            this.in = in;
        }

        @Override
        protected ByteBuffer take(int count) throws IOException {
            if (count > scratch.length) {
                scratch = new byte[count];
                buffer = ByteBuffer.wrap(scratch);
            }
            in.readFully(scratch, 0, count);
            return buffer.clear();
        }

        @Override
        protected Object datetime(Timestamp time) {
            return time.toJoda();
        }

        @Override
        protected Object other(int code) throws IOException {
            return switch (code) {
                case DataType.BYTE -> in.readByte();
                case DataType.BYTEARRAY -> new DataByteArray(bytes());
                case DataType.TUPLE -> tuple();
                case DataType.BAG -> bag();
                case DataType.MAP -> new HashMap<@Nullable Object, @Nullable Object>(entries());
                case DataType.INTERNALMAP -> internalMap();
                case DataType.GENERIC_WRITABLECOMPARABLE -> writable();
                default -> throw unknown(code);
            };
        }

        private Tuple tuple() throws IOException {
            Tuple tuple = new BinSedesTuple();
            for (Object field : fields()) {
                tuple.append(field);
            }
            return tuple;
        }

        private DataBag bag() throws IOException {
            DataBag bag = new DefaultDataBag();
            rows(Tuple.class, bag::add);
            return bag;
        }

        private InternalMap internalMap() throws IOException {
            InternalMap map = new InternalMap();
            map.putAll(entries());
            return map;
        }

        private Writable writable() throws IOException {
            Writable value = (Writable) PigContext.instantiateFuncFromSpec(String.valueOf(value()));
            value.readFields(in);
            return value;
        }
    }
}
