package trotter.engine.text;

import trotter.engine.vector.Tuples;
import trotter.engine.vector.Vector;
import trotter.language.type.ByteArrayType;

/** Parses tuples that have no declared fields, and so may have any width. */
final class LooseTupleCollector extends RunCollector {
    /** Columns cost rows times the greatest width, so one very wide tuple among narrow ones is kept boxed. */
    private static final int CELLS_PER_FIELD = 16;

    LooseTupleCollector(NestedText text) {
        super(text, new TextCollector(text, ByteArrayType.TEXT, ','));
    }

    @Override
    int parse(int from) {
        int first = members.size;
        int at = text.skipTo(from, '(', '(');
        while (at != FAILED && text.data[at] != ')') {
            int start = at + 1;
            at = text.findBalanced(start, ')');
            members.add(start, at - start);
        }
        add(first, members.size - first);
        return at == FAILED ? FAILED : at + 1;
    }

    @Override
    Vector build() {
        boolean[] nulls = takeNulls();
        return Tuples.ofRuns(
                members.build(), size, starts, lengths, nulls, CELLS_PER_FIELD * ((long) members.size + size));
    }
}
