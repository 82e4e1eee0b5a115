package trotter.session.outcome;

/** Counts of things, as people read them. */
public final class Quantities {
    private Quantities() {}

    /** As in {@code 1 row} or {@code 1,200 rows}. */
    public static String of(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** As in {@code 5 s}, {@code 2 min 5 s} or {@code 1 h 2 min}. */
    public static String duration(long seconds) {
        if (seconds < 60) {
            return seconds + " s";
        }
        return seconds < 3600
                ? seconds / 60 + " min " + seconds % 60 + " s"
                : seconds / 3600 + " h " + seconds / 60 % 60 + " min";
    }

    /** Java's number formats load locale data, which would slow every run. */
    public static String grouped(long number) {
        return number < 1000
                ? Long.toString(number)
                : grouped(number / 1000) + ","
                        + Long.toString(1000 + number % 1000).substring(1);
    }
}
