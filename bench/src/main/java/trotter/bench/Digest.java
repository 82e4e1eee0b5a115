package trotter.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The row count and checksum of a run's outputs, however they are cut into parts and however decimals are spelt. */
record Digest(long rows, long checksum) {
    private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+([eE][-+]?\\d+)?");

    /** Sums differ in their last bits. Averages often lie exactly between two thousandths, but never at this odd point. */
    private static final double ROUNDING_POINT = 1 / Math.PI;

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
        for (Path part : parts) {
            int output = folder.relativize(part).getName(0).toString().hashCode();
            try (BufferedReader lines = Files.newBufferedReader(part)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    checksum = (ordered ? mix(checksum) : checksum) + hash(line, output);
                    rows++;
                }
            }
        }
        return new Digest(rows, checksum);
    }

    private static long hash(String line, int output) {
        long hash = output;
        for (String field : line.split("\t", -1)) {
            boolean decimal = field.indexOf('.') > 0 && DECIMAL.matcher(field).matches();
            hash = mix(hash
                    + (decimal
                            ? (long) Math.floor(Double.parseDouble(field) * 1000 + ROUNDING_POINT)
                            : field.hashCode()));
        }
        return hash;
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
