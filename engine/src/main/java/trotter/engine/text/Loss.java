package trotter.engine.text;

import java.util.List;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** A way in which reading text as a type gives less than, or something other than, what the text says. */
public enum Loss {
    /** The value or a part of it became null, or its chararray was repaired with U+FFFD. Empty text is simply null. */
    UNREADABLE,
    /** A number with a fraction became a whole number. */
    FRACTION,
    /** Text outside the brackets of a tuple, bag or map was skipped, or a map's key came twice. */
    ITEMS,
    /** A datetime got a year that cannot have been meant, as with {@code 20240305} and {@code 03-08-24}. */
    YEAR;

    /** The losses after which there is still a value. */
    public static final List<Loss> PARTIAL = List.of(FRACTION, ITEMS, YEAR);

    /** What happened, as the rest of a sentence whose subject is the value. */
    public String outcome(Type target) {
        return switch (this) {
            case UNREADABLE -> "cannot be read as " + target;
            case FRACTION -> "loses its fraction when it is read as " + target;
            case ITEMS -> "loses items when it is read as " + target;
            case YEAR -> "starts with a number that is read as a year, though it cannot mean that one";
        };
    }

    public String fix(Type target) {
        return switch (this) {
            case UNREADABLE -> target.kind().isComplex() ? "it becomes null, in whole or in part" : "it becomes null";
            case FRACTION ->
                "to keep the fraction, declare it as " + (target.kind() == Kind.BIGINTEGER ? "bigdecimal" : "double")
                        + "; to cut it on purpose, cast that";
            case ITEMS ->
                "each item of a bag needs parentheses, as in {(a),(b)}, and a map has each key once; for another form,"
                        + " load it as chararray and cut it with STRSPLITTOBAG or TOKENIZE";
            case YEAR ->
                "read it as chararray and give ToDate its pattern, such as 'yyyyMMdd' or 'dd-MM-yy'; if it is a"
                        + " spreadsheet's day number, export the column as ISO dates";
        };
    }
}
