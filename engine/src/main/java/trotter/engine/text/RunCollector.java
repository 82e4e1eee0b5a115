package trotter.engine.text;

/** Values that are each a run of members. */
abstract class RunCollector extends Collector {
    final Collector members;

    RunCollector(NestedText text, Collector members) {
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
