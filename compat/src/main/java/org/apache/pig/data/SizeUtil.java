package org.apache.pig.data;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.ObjectVector;

/** Estimates of the heap that values take. */
public class SizeUtil {
    /** An object with a list or table inside. */
    static final long CONTAINER_BYTES = 72;

    private static final long ENTRY_BYTES = 40;

    public static long getPigObjMemSize(@Nullable Object value) {
        if (value instanceof Tuple tuple) {
            return tuple.getMemorySize();
        } else if (value instanceof DataBag bag) {
            return bag.getMemorySize();
        } else if (value instanceof DataByteArray bytes) {
            return ENTRY_BYTES + bytes.size();
        } else if (value instanceof Map<?, ?> map) {
            long bytes = CONTAINER_BYTES;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                bytes += getMapEntrySize(entry.getKey(), entry.getValue());
            }
            return bytes;
        }
        return ObjectVector.bytesOf(value);
    }

    public static long getMapEntrySize(@Nullable Object key, @Nullable Object value) {
        return ENTRY_BYTES + getPigObjMemSize(key) + getPigObjMemSize(value);
    }

    public static long roundToEight(long bytes) {
        return (bytes + 7) & -8L;
    }
}
