package trotter.session.analysis;

/** What analysis may do to resolve a script's parameters and functions. Under no policy does it run a statement or write a file. */
public enum AnalysisPolicy {
    /** Runs backticks and Python files, and reads other machines, as Apache Pig's check does. Anything missing is an error. */
    ONLINE,
    /**
     * Runs no command and no Python, and in local mode reads only this machine. Java functions and loaders in local jars
     * are asked for their schemas. A missing parameter, jar or input is no error, and leaves what depends on it unresolved.
     */
    OFFLINE,
    /**
     * For editors, and safe for any script. Like {@link #OFFLINE}, but it runs no code that the script registers or names. It
     * goes on after any number of errors, and records what each name stands for.
     */
    UNTRUSTED
}
