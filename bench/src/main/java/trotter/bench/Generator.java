package trotter.bench;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Writes the made-up text files that the workloads read. A scale and a seed always give the same bytes. */
final class Generator {
    /** Raise it when the data changes, so that files from before are not used. */
    static final int EDITION = 4;

    private static final List<String> PROJECTS =
            List.of("en ja de es fr ru it zh pt fa pl ar nl tr id uk sv cs ko vi".split(" "));
    private static final List<String> SYLLABLES = List.of(
            "ba al ce cho di dun el fe ga hol i jo ke la mer mu ne o pi pra qu ro sé shi te tor u ve wa xi yo zan"
                    .split(" "));
    private static final List<Integer> STATUSES = List.of(200, 200, 200, 200, 301, 304, 404, 503);
    private static final int CITIES = 5000;
    private static final int PACKED_FILES = 4;

    /** A prime larger than any row count, so that its multiples visit every row number once, out of order. */
    private static final long SCATTER = 2_147_483_647L;

    private final double scale;
    private final SplittableRandom random;
    private final int users;
    private final int pages;
    private final int views;

    /** At scale 1 there are ten million page views. */
    Generator(double scale, long seed) {
        this.scale = scale;
        this.random = new SplittableRandom(seed);
        this.users = scaled(1_000_000);
        this.pages = scaled(4_000_000);
        this.views = scaled(10_000_000);
    }

    void writeTo(Path folder) throws IOException {
        write(folder.resolve("views.tsv"), views, this::view);
        Path packed = Files.createDirectories(folder.resolve("packed"));
        for (int file = 0; file < PACKED_FILES; file++) {
            write(packed.resolve("views-" + file + ".tsv.gz"), scaled(1_000_000), this::view);
        }
        write(
                folder.resolve("users.tsv"),
                users,
                row -> fields(user((int) row), random.nextInt(16, 86), city(popular(CITIES))));
        write(folder.resolve("cities.tsv"), CITIES, row -> fields(city((int) row), word(popular(150))));
        write(folder.resolve("text.txt"), scaled(2_000_000), row -> sentence());
        write(folder.resolve("access.log"), scaled(3_000_000), row -> request());
        write(folder.resolve("tiny.tsv"), 4, row -> fields(user((int) row), 15 + 10 * row, city((int) row % 2)));
    }

    /** One view in fifty has no user, and some name a user who is not in the list. No two have the same time. */
    private String view(long row) {
        int cents = random.nextInt(10_000);
        return fields(
                random.nextInt(50) == 0 ? "" : user(popular(users + users / 10)),
                project(),
                page(),
                random.nextInt(1, 4),
                random.nextInt(600),
                1_700_000_000_000L + row * SCATTER % views * 2503,
                cents / 100.0,
                "[ref#" + word(popular(1000)) + ",ab#" + random.nextInt(4) + "]");
    }

    private String sentence() {
        return IntStream.range(0, random.nextInt(4, 20))
                .mapToObj(position -> word(popular(300_000)))
                .collect(Collectors.joining(" "));
    }

    private String request() {
        return "198.51.100." + random.nextInt(256) + " - - [" + random.nextInt(10, 29) + "/Feb/2025:"
                + random.nextInt(10, 24) + ":"
                + random.nextInt(10, 60) + ":" + random.nextInt(10, 60) + " +0000] \"GET /" + project() + "/" + page()
                + " HTTP/1.1\" "
                + STATUSES.get(random.nextInt(STATUSES.size())) + " " + random.nextInt(100_000);
    }

    private String project() {
        return PROJECTS.get(popular(PROJECTS.size()));
    }

    private String page() {
        int page = popular(pages);
        return "P" + word(page % 30_000) + "_" + word(SYLLABLES.size() + page / 30_000);
    }

    private static String user(int number) {
        return word(number % 1000) + number / 1000 + "u";
    }

    private static String city(int number) {
        return word(2000 + number);
    }

    /** The number's digits, as syllables. */
    private static String word(int number) {
        String syllable = SYLLABLES.get(number % SYLLABLES.size());
        return number < SYLLABLES.size() ? syllable : syllable + word(number / SYLLABLES.size());
    }

    /** Half of these numbers are in the lowest eighth of the range. */
    private int popular(int bound) {
        double even = random.nextDouble();
        return (int) (even * even * even * bound);
    }

    private int scaled(int count) {
        return Math.toIntExact(Math.max(1, Math.round(count * scale)));
    }

    private static String fields(Object... values) {
        return Arrays.stream(values).map(String::valueOf).collect(Collectors.joining("\t"));
    }

    private static void write(Path file, int rows, LongFunction<String> line) throws IOException {
        try (OutputStream bytes = Files.newOutputStream(file);
                Writer out = new BufferedWriter(new OutputStreamWriter(
                        file.toString().endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes,
                        StandardCharsets.UTF_8))) {
            for (long row = 0; row < rows; row++) {
                out.append(line.apply(row)).append('\n');
            }
        }
    }
}
