package trotter.language.analysis;

/** How far a relation's schema can be trusted, from best to worst. Errors that follow from the rest are not reported. */
enum ResolutionState {
    RESOLVED,
    /** The names of the fields are right, but some have the unresolved type. */
    UNRESOLVED_TYPES,
    /** It may have any fields, because it depends on an input, function or parameter that is missing. */
    UNRESOLVED_FIELDS,
    /** Its statement, or one behind it, could not be translated. It has no plan, and its schema is a best effort. */
    FAILED;

    boolean isWorseThan(ResolutionState other) {
        return compareTo(other) > 0;
    }
}
