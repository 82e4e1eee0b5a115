package trotter.session.outcome;

/** Counts of things, as people read them. */
public final class Quantities {
    private Quantities() {}

    /** As in {@code 1 row} or {@code 1,200 rows}. */
    public static String of(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Java's number formats load locale data, which would slow every run. */
    public static String grouped(long number) {
        return number < 1000
                ? Long.toString(number)
                : grouped(number / 1000) + ","
                        + Long.toString(1000 + number % 1000).substring(1);
    }
}
