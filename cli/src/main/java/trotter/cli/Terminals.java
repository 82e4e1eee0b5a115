package trotter.cli;

import java.util.Map;

/**
 * Which of the standard streams are terminals. Java 17 cannot tell, so bin/pig says.
 *
 * @param columns the terminal's width at the start
 */
record Terminals(boolean in, boolean out, boolean err, int columns, boolean colour, boolean redraws) {
    /** The numbers of the streams that are terminals, a colon and the width, as in {@code 012:80}. */
    static final String VARIABLE = "TROTTER_TERMINALS";

    static final Terminals NONE = new Terminals(false, false, false, 0, false, false);
    private static final int USUAL_COLUMNS = 80;

    static Terminals of(Map<String, String> environment) {
        String[] parts = environment.getOrDefault(VARIABLE, "").split(":", -1);
        if (parts.length != 2) {
            return NONE;
        }
        boolean capable = !environment.getOrDefault("TERM", "dumb").equals("dumb");
        return new Terminals(
                parts[0].contains("0"),
                parts[0].contains("1"),
                parts[0].contains("2"),
                parts[1].matches("[1-9][0-9]{0,4}") ? Integer.parseInt(parts[1]) : USUAL_COLUMNS,
                capable && environment.getOrDefault("NO_COLOR", "").isEmpty(),
                capable);
    }

    /** Whether someone types the statements and sees a prompt. */
    boolean isInteractive() {
        return in && (out || err);
    }

    Terminals withColumns(int width) {
        return width > 0 ? new Terminals(in, out, err, width, colour, redraws) : this;
    }
}
