package trotter.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The row count and checksum of a run's outputs, however they are cut into parts and however decimals are spelt.
 *
 * @param large the decimals whose thousandths depend on the order of a sum, each under a hash of its row and column.
 *     They are left out of the checksum, and compared with a relative tolerance.
 */
record Digest(long rows, long checksum, Map<Long, Double> large) {
    private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+([eE][-+]?\\d+)?");

    /** Sums differ in their last bits. Averages often lie exactly between two thousandths, but never at this odd point. */
    private static final double ROUNDING_POINT = 1 / Math.PI;

    private static final double LARGE = 1e6 + ROUNDING_POINT;
    private static final double TOLERANCE = 1e-10;

    /** The folder holds one folder for each output. */
    static Digest of(Path folder, boolean ordered) throws IOException {
        List<Path> parts;
        try (Stream<Path> files = Files.walk(folder)) {
            parts = files.filter(file -> Files.isRegularFile(file)
                            && file.getFileName().toString().startsWith("part"))
                    .sorted()
                    .toList();
        }
        long rows = 0;
        long checksum = 0;
        Map<Long, Double> large = new HashMap<>();
        for (Path part : parts) {
            int output = folder.relativize(part).getName(0).toString().hashCode();
            try (BufferedReader lines = Files.newBufferedReader(part)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    checksum += hash(line, mix(output) + (ordered ? rows : 0), large);
                    rows++;
                }
            }
        }
        return new Digest(rows, checksum, large);
    }

    boolean agreesWith(Digest other) {
        return rows == other.rows
                && checksum == other.checksum
                && large.entrySet().stream()
                        .allMatch(entry ->
                                Math.abs(other.large.getOrDefault(entry.getKey(), 0.0) / entry.getValue() - 1)
                                        < TOLERANCE);
    }

    @Override
    public String toString() {
        return rows + " rows, checksum " + checksum + ", large decimals adding up to "
                + large.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** Adds the line's large decimals to the map. Only their signs count in the hash. */
    private static long hash(String line, long seed, Map<Long, Double> large) {
        String[] fields = line.split("\t", -1);
        double[] sizes = new double[fields.length];
        long hash = seed;
        for (int column = 0; column < fields.length; column++) {
            String field = fields[column];
            long value = field.hashCode();
            if (field.indexOf('.') > 0 && DECIMAL.matcher(field).matches()) {
                double number = Double.parseDouble(field);
                sizes[column] = Math.abs(number);
                value = (long) Math.floor(Math.max(-LARGE, Math.min(LARGE, number)) * 1000 + ROUNDING_POINT);
            }
            hash = mix(mix(hash) + value);
        }
        for (int column = 0; column < fields.length; column++) {
            if (sizes[column] > LARGE) {
                large.merge(hash + column, sizes[column], Double::sum);
            }
        }
        return hash;
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
