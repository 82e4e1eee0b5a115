package trotter.language.analysis;

/** Ends the translation of a statement after errors that the {@link Translator} has already recorded. */
final class AnalysisAborted extends RuntimeException {
    private static final long serialVersionUID = 1;

    AnalysisAborted() {
        super(null, null, false, false);
    }
}
