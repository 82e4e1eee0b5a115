package trotter.cli;

import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** Apache Pig's flags. A long name may follow one dash or two. */
enum Flag {
    FILE("f", "file", "FILE", "Run this script"),
    EXECUTE("e", "execute", "STATEMENTS", "Run the rest of the command line as a script"),
    PARAMETER("p", "param", "NAME=VALUE", "Give $NAME a value; may repeat"),
    PARAMETER_FILE("m", "param_file", "FILE", "Read NAME=VALUE lines from a file; may repeat"),
    PROPERTY("D", "define", "KEY=VALUE", "Make a setting, as SET does; may repeat"),
    PROPERTY_FILE("P", "propertyFile", "FILE", "Read settings from a properties file; may repeat"),
    CHECK("c", "check", "", "Check scripts, or folders of them, and run nothing"),
    JARS(CHECK, "jars", "FOLDER", "Look here for the jars that are missing; may repeat"),
    JSON(CHECK, "json", "", "Print the report as JSON"),
    DRY_RUN("r", "dryrun", "", "Write FILE.substituted, and run nothing"),
    MODE("x", "exectype", "MODE", "Where to run: local, mapreduce, spark or spark_local"),
    STOP_ON_FAILURE("F", "stop_on_failure", "", "Stop at the first failed STORE, whatever is SET"),
    OPTIMISER_OFF("t", "optimizer_off", "RULE", "Turn off an optimiser rule, or All; may repeat"),
    LOG_LEVEL("d", "debug", "LEVEL", "WARN hides the closing lines, ERROR warnings too"),
    LOG_FILE("l", "logfile", "FILE", "Add errors, with stack traces, to this file"),
    REPORT("R", "report", "FILE", "Write a report of the run, as .html or .json; may repeat"),
    VERBOSE("v", "verbose", "", "Show the stack trace of an error"),
    LSP("", "lsp", "", "Serve an editor, with the Language Server Protocol"),
    CLASS_PATH("cp", "classpath", "", "Print the class path for compiling your own functions"),
    HELP("h", "help", "", "Print this, or with 'properties' the settings"),
    VERSION("i", "version", "", "Print the version"),
    HCATALOG("H", "useHCatalog", "", "Register the jars for Hive tables, from HIVE_HOME"),
    EMBEDDED("g", "embedded", "ENGINE", "Run the file as a control script: jython"),
    DIFF("", "diff", "", "Compare two outputs; exit with 0 if they are the same"),
    FORMAT(DIFF, "format", "NAME", "Read text, csv, json, avro, parquet, orc or binary"),
    DELIMITER(DIFF, "delimiter", "CHARACTER", "Cut text at this; give either twice if the two differ"),
    HEADER(DIFF, "header", "SIDE", "Parts start with a header in: old, new or both"),
    STRICT(DIFF, "strict", "WHAT", "Also compare: parts, rows, bags, maps, digits or all"),
    TOLERANCE(DIFF, "tolerance", "FRACTION", "Let doubles differ by this fraction, such as 1e-9"),
    NO_MULTIQUERY("M", "no_multiquery", "", ""),
    NO_FETCH("N", "no_fetch", "", ""),
    BRIEF("b", "brief", "", ""),
    WARNING("w", "warning", "", ""),
    LOG4J("4", "log4jconf", "FILE", "");

    /** Empty if it has only its long name. */
    final String letter;

    final String word;
    /** Empty if the flag takes no value. */
    final String value;
    /** Empty if the help does not list the flag. */
    final String purpose;

    /** The flag that it modifies, if it means nothing alone. */
    final @Nullable Flag command;

    Flag(String letter, String word, String value, String purpose) {
        this(null, letter, word, value, purpose);
    }

    Flag(Flag command, String word, String value, String purpose) {
        this(command, "", word, value, purpose);
    }

    Flag(@Nullable Flag command, String letter, String word, String value, String purpose) {
        this.command = command;
        this.letter = letter;
        this.word = word;
        this.value = value;
        this.purpose = purpose;
    }

    Option option() {
        return new Option(letter.isEmpty() ? null : letter, word, !value.isEmpty(), purpose);
    }
}
