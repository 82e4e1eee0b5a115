package trotter.engine.text;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.MapVector;
import trotter.engine.vector.Vector;
import trotter.engine.vector.Words;
import trotter.language.type.SimpleType;
import trotter.language.type.Type;

/** Parses maps. The members are the keys. Of two equal keys, the last one's value counts. */
final class MapCollector extends RunCollector {
    private static final int KEYS_WORTH_HASHING = 16;

    private final TextCollector values;

    MapCollector(NestedText text, Type value) {
        super(text, new TextCollector(text, SimpleType.CHARARRAY, '#'));
        values = new TextCollector(text, value, ',');
    }

    @Override
    int parse(int from) {
        int first = members.size;
        int at = text.skipTo(from, '[', '[');
        if (at != FAILED && at + 1 < text.end() && text.data[at + 1] == ']') {
            at++;
        }
        while (at != FAILED && text.data[at] != ']') {
            int hash = members.parse(at + 1);
            at = hash == FAILED || hash == at + 1 ? FAILED : text.findBalanced(hash + 1, ']');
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
                Integer earlier = places.putIfAbsent(ByteBuffer.wrap(text.data, start, length), kept);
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
        if (kept < members.size) {
            text.noteSkipped();
        }
        members.truncate(kept);
        values.truncate(kept);
    }

    private boolean isKey(int place, int start, int length) {
        int other = members.starts[place];
        return members.lengths[place] == length && Words.equal(text.data, start, text.data, other, length);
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
