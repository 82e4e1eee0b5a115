package trotter.formats.text.csv;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.formats.text.Delimiter;
import trotter.formats.text.check.LiteralKind;

/**
 * How a file writes its numbers.
 *
 * @param mark the decimal mark
 * @param other what the other one of the point and the comma may be
 */
record NumberFormat(char mark, Other other) implements Serializable {
    /** The part of the point or comma that is not the decimal mark. */
    enum Other {
        UNUSED,
        /** A decimal mark too, except where it could group thousands. */
        DECIMAL,
        GROUPING
    }

    private static final String SPACES = " \u00A0\u202F'\u2019";

    /** Only a file with semicolons is taken to have decimal commas, and does unless its first rows show only points. */
    static NumberFormat of(CsvOptions options, Delimiter delimiter, List<List<String>> rows) {
        if (options.decimalMark != 0) {
            return new NumberFormat(options.decimalMark, Other.GROUPING);
        } else if (delimiter.code() != ';') {
            return new NumberFormat('.', Other.UNUSED);
        }
        return new NumberFormat(shows(rows, '.') && !shows(rows, ',') ? '.' : ',', Other.DECIMAL);
    }

    private static boolean shows(List<List<String>> rows, char mark) {
        for (List<String> row : rows) {
            for (String cell : row) {
                byte[] number = cell.replace(mark, '.').getBytes(StandardCharsets.UTF_8);
                if (cell.indexOf(mark) >= 0
                        && LiteralKind.ofValue(number, 0, number.length).isNumber()
                        && !mayBeGrouped(number, cell.indexOf(mark))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a number's only mark could group thousands, as in {@code 12,500}. */
    private static boolean mayBeGrouped(byte[] number, int mark) {
        int first = number[0] == '-' ? 1 : 0;
        return mark > first && mark - first <= 3 && number[first] != '0' && number.length == mark + 4;
    }

    /** A value as Java reads numbers, or null if this format cannot have written it. Other text comes back as it is. */
    byte @Nullable [] standard(byte[] data, int from, int to) {
        byte[] number = Arrays.copyOfRange(data, from, to);
        if (other == Other.GROUPING) {
            return withoutGroups(new String(number, StandardCharsets.UTF_8));
        }
        for (int at = 0; at < number.length; at++) {
            if (number[at] == '.' || number[at] == ',') {
                if (number[at] != mark && (other == Other.UNUSED || mayBeGrouped(number, at))) {
                    return null;
                }
                number[at] = '.';
            }
        }
        return number;
    }

    private byte @Nullable [] withoutGroups(String number) {
        int end = number.indexOf(mark) < 0 ? number.length() : number.indexOf(mark);
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < number.length(); at++) {
            char next = number.charAt(at);
            if (next == mark || (next != '.' && next != ',' && SPACES.indexOf(next) < 0)) {
                plain.append(next == mark ? '.' : next);
            } else if (at == 0 || at > end || (end - at) % 4 != 0) {
                return null;
            }
        }
        return plain.toString().getBytes(StandardCharsets.UTF_8);
    }
}
