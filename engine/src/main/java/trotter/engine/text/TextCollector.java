package trotter.engine.text;

import java.util.Arrays;
import trotter.engine.vector.BytesVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** Records where simple values lie in the text, and casts them all at the end. */
final class TextCollector extends NestedCollector {
    private final Type type;
    private final char terminator;
    private int[] owners = new int[16];

    TextCollector(NestedText text, Type type, char terminator) {
        super(text);
        this.type = type;
        this.terminator = terminator;
    }

    @Override
    int parse(int from) {
        int to = text.find(from, terminator, terminator);
        if (to != FAILED) {
            addText(from, to);
        }
        return to;
    }

    void addText(int from, int to) {
        add(from, to - from);
        owners = owners.length < starts.length ? Arrays.copyOf(owners, starts.length) : owners;
        owners[size - 1] = text.row();
    }

    @Override
    Vector build() {
        BytesVector found = new BytesVector(Kind.BYTEARRAY, size, text.data, starts, lengths, takeNulls());
        return type.kind() == Kind.BYTEARRAY ? found : text.cast(found, type, owners);
    }
}
