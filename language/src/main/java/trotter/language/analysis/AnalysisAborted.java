package trotter.language.analysis;

/** Ends work that cannot go on after mistakes which the {@link Translator} has already noted. */
final class AnalysisAborted extends RuntimeException {
    private static final long serialVersionUID = 1;

    AnalysisAborted() {
        super(null, null, false, false);
    }
}
