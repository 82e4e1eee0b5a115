package trotter.engine.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.ObjectVector;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Schema;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;

/** Parses bags. Any text between their tuples is skipped. */
final class BagCollector extends RunCollector {
    BagCollector(NestedText text, Schema schema) {
        super(text, ofTuples(text, schema));
    }

    @Override
    int parse(int from) {
        int first = members.size;
        int at = text.skipTo(from, '{', '{');
        while (at != FAILED && text.data[at] != '}') {
            if (at + 1 < text.end()
                    && (text.data[at + 1] == ',' || (text.data[at] == ',' && text.data[at + 1] == '}'))) {
                // A null tuple is stored as nothing, and Apache Pig does not load it back.
                text.noteSkipped();
            }
            at = text.skipTo(at + 1, '(', '}');
            if (at != FAILED && text.data[at] == '(') {
                at = members.parse(at);
                at = at == FAILED ? FAILED : text.skipTo(at, ',', '}');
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
