package trotter.engine.text;

import trotter.engine.vector.Batch;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** Tuples of declared fields. A simple field runs to the next comma, or if it is the last, to the next bracket. */
final class TupleCollector extends NestedCollector {
    private final NestedCollector[] fields;

    TupleCollector(NestedText text, Schema schema) {
        super(text);
        fields = new NestedCollector[schema.size()];
        for (int i = 0; i < fields.length; i++) {
            Type type = schema.typeAt(i);
            fields[i] = type.kind().isComplex() ? of(text, type) : new TextCollector(text, type, terminator(i));
        }
    }

    private char terminator(int field) {
        return field == fields.length - 1 ? ')' : ',';
    }

    @Override
    int parse(int from) {
        int at = text.skipTo(from, '(', '(');
        for (int i = 0; i < fields.length && at != FAILED; i++) {
            at++;
            if (!(fields[i] instanceof TextCollector) && at < text.end() && text.data[at] == terminator(i)) {
                fields[i].addNull();
            } else {
                at = fields[i].parse(at);
                at = at == FAILED ? FAILED : text.skipTo(at, terminator(i), terminator(i));
            }
        }
        add(0, 0);
        return at == FAILED ? FAILED : at + 1;
    }

    @Override
    void addNull() {
        super.addNull();
        for (NestedCollector field : fields) {
            field.addNull();
        }
    }

    @Override
    void truncate(int count) {
        size = count;
        for (NestedCollector field : fields) {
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
