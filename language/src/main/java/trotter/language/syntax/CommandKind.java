package trotter.language.syntax;

/** The Grunt commands that take plain words. */
public enum CommandKind {
    FS("fs", 1, Integer.MAX_VALUE, "-COMMAND [ARGUMENT ...]"),
    SH("sh", 1, Integer.MAX_VALUE, "COMMAND [ARGUMENT ...]"),
    CAT("cat", 1, Integer.MAX_VALUE, "PATH ..."),
    LS("ls", 0, 1, "[PATH]"),
    PWD("pwd", 0, 0, ""),
    CD("cd", 0, 1, "[FOLDER]"),
    MKDIR("mkdir", 1, 1, "FOLDER"),
    CP("cp", 2, 2, "FROM TO"),
    MV("mv", 2, 2, "FROM TO"),
    COPY_FROM_LOCAL("copyFromLocal", 2, 2, "FROM TO"),
    COPY_TO_LOCAL("copyToLocal", 2, 2, "FROM TO"),
    RM("rm", 1, Integer.MAX_VALUE, "PATH ..."),
    RMF("rmf", 1, Integer.MAX_VALUE, "PATH ..."),
    QUIT("quit", 0, 0, ""),
    ALIASES("aliases", 0, 0, ""),
    HISTORY("history", 0, 1, "[-n]"),
    HELP("help", 0, Integer.MAX_VALUE, "[TOPIC]"),
    CLEAR("clear", 0, 0, ""),
    KILL("kill", 1, 1, "JOB"),
    SQL("sql", 1, Integer.MAX_VALUE, "STATEMENT;");

    private final String word;
    private final int fewestWords;
    private final int mostWords;
    private final String arguments;

    CommandKind(String word, int fewestWords, int mostWords, String arguments) {
        this.word = word;
        this.fewestWords = fewestWords;
        this.mostWords = mostWords;
        this.arguments = arguments;
    }

    /** The usual spelling; any letter case is accepted. */
    public String word() {
        return word;
    }

    /** Whether so many words may follow the command. */
    public boolean takes(int words) {
        return words >= fewestWords && words <= mostWords;
    }

    /** As in {@code cp FROM TO}. */
    public String usage() {
        return (word + " " + arguments).trim();
    }
}
