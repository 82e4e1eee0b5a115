package trotter.cli;

import java.util.Locale;
import trotter.session.outcome.Quantities;

/** A job's progress at one moment, in words. */
record ProgressText(long doneBytes, long totalBytes, long rows, double seconds) {
    private static final int WIDEST_BAR = 30;
    private static final int NARROWEST_BAR = 10;
    private static final int ROOM_FOR_WORDS = 56;

    /** The total is an estimate, so a job that still runs never shows as finished. */
    private double fraction() {
        return totalBytes == 0 ? 0 : Math.min(0.99, doneBytes / (double) totalBytes);
    }

    String plain() {
        double fraction = fraction();
        return (int) (100 * fraction) + "%  " + brief(rows) + " rows read, " + brief(Math.round(rows / seconds))
                + "/s, "
                + (fraction < 0.01 ? time(seconds) + " so far" : time(seconds * (1 - fraction) / fraction) + " left");
    }

    /** One cell short of the width, since a full line would wrap and could not be drawn over. */
    String bar(int columns) {
        int cells = Math.min(WIDEST_BAR, columns - ROOM_FOR_WORDS);
        int filled = (int) (cells * fraction());
        String line =
                (cells < NARROWEST_BAR ? "" : "[" + "=".repeat(filled) + ">" + " ".repeat(cells - filled - 1) + "] ")
                        + plain();
        return line.substring(0, Math.min(line.length(), columns - 1));
    }

    private static String brief(long number) {
        int power = (Long.toString(number).length() - 1) / 3;
        return power == 0
                ? Long.toString(number)
                : String.format(Locale.ROOT, "%.1f%c", number / Math.pow(1000, power), "kMGTPE".charAt(power - 1));
    }

    private static String time(double seconds) {
        return Quantities.duration((long) Math.ceil(seconds));
    }
}
