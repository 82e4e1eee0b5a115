package trotter.diff;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes records of CSV from lines. Unlike a loader it keeps spaces and empty rows, and tells null from {@code ""}. */
final class CsvRecords {
    private final String delimiter;
    private final StringBuilder quoted = new StringBuilder();
    private List<@Nullable String> fields = new ArrayList<>();
    private boolean open;

    CsvRecords(String delimiter) {
        this.delimiter = delimiter;
    }

    /** Whether a quoted field has not ended yet. */
    boolean isOpen() {
        return open;
    }

    /**
     * The fields of the record that a line ends, or null if a quoted field goes on in the next line. A CR at the end is data
     * only inside quotes.
     */
    @Nullable
    List<@Nullable String> add(String line) {
        int last = line.length() - (line.endsWith("\r") ? 1 : 0);
        for (int at = 0, end; ; at = end + delimiter.length()) {
            boolean hasQuotes = open || line.startsWith("\"", at);
            if (hasQuotes) {
                at = readQuoted(line, open ? at : at + 1);
                if (open) {
                    return null;
                }
            }
            end = line.indexOf(delimiter, at);
            String plain = line.substring(at, end < 0 ? Math.max(at, last) : end);
            if (hasQuotes) {
                // Text after the closing quote is not valid CSV, so those quotes count as data.
                fields.add(plain.isEmpty() ? quoted.toString() : "\"" + quoted + "\"" + plain);
                quoted.setLength(0);
            } else {
                fields.add(plain.isEmpty() ? null : plain);
            }
            if (end < 0) {
                List<@Nullable String> whole = fields;
                fields = new ArrayList<>();
                return whole;
            }
        }
    }

    /** Gives the place after the closing quote. */
    private int readQuoted(String line, int from) {
        for (int at = from; ; ) {
            int quote = line.indexOf('"', at);
            open = quote < 0;
            quoted.append(line, at, open ? line.length() : quote);
            if (!open && !line.startsWith("\"", quote + 1)) {
                return quote + 1;
            }
            quoted.append(open ? '\n' : '"');
            if (open) {
                return line.length();
            }
            at = quote + 2;
        }
    }
}
