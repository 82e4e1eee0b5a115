package trotter.formats.text;

import java.util.regex.Pattern;
import trotter.engine.vector.BytesVector;

/** Text that a spreadsheet would calculate instead of show. */
final class Formulas {
    private static final Pattern NUMBER = Pattern.compile("[-+]([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?");

    private Formulas() {}

    /** Whether a value is worth a warning. Handles and phone numbers, which call nothing, are not. */
    static boolean isLikely(BytesVector text, int row) {
        String value = isPossible(text, row) ? text.stringAt(row) : "";
        return value.startsWith("=") || value.indexOf('(') >= 0 || value.indexOf('|') >= 0;
    }

    /** Whether a value could be one: it starts as formulas do, and is not just a signed number. */
    static boolean needsEscape(BytesVector text, int row) {
        return isPossible(text, row) && !NUMBER.matcher(text.stringAt(row)).matches();
    }

    private static boolean isPossible(BytesVector text, int row) {
        return text.lengths()[row] > 1 && "=+-@\t\r".indexOf(text.data()[text.starts()[row]]) >= 0;
    }
}
