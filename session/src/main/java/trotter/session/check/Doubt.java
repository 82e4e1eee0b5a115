package trotter.session.check;

/** How much of a relation's schema is the check's guess. The least comes first. */
enum Doubt {
    NONE,
    /** The names of the fields are right. */
    TYPES,
    ALL;

    Doubt or(Doubt other) {
        return compareTo(other) < 0 ? other : this;
    }
}
