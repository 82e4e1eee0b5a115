package trotter.engine.text;

/** A collector whose values are each a range of a child collector's values, as a bag is a range of tuples. */
abstract class RunCollector extends NestedCollector {
    final NestedCollector members;

    RunCollector(NestedText text, NestedCollector members) {
        super(text);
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
