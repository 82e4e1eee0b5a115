package trotter.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import trotter.language.source.MappedText;
import trotter.language.source.Source;
import trotter.session.PipedSession;
import trotter.session.Session;
import trotter.session.outcome.ExitCode;

/** Reads statements from standard input, and runs each as soon as it is whole. */
final class PipedInput {
    private PipedInput() {}

    static ExitCode run(InputStream in, Session session, PipedSession pipe, Console console) {
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8));
        StringBuilder piece = new StringBuilder();
        int linesBefore = 0;
        for (int number = 1; ; number++) {
            String line = readLine(lines);
            boolean first = piece.isEmpty();
            piece.append(line == null ? "" : line + "\n");
            if (line == null
                    || piece.length() > MappedText.MAXIMUM_LENGTH
                    || ((first || mayEnd(line)) && session.isComplete(piece.toString()))) {
                console.startClock();

                boolean goesOn = pipe.run(new Source("stdin", piece.toString(), linesBefore + 1));
                console.summarise();
                if (line == null || !goesOn) {
                    return pipe.finish();
                }
                piece.setLength(0);
                linesBefore = number;
            }
        }
    }

    /** A quick test of whether a line can end a statement, so that a long one is not parsed again after every line. */
    private static boolean mayEnd(String line) {
        return line.contains(";") || line.contains("}") || line.contains("*/") || line.contains("`");
    }

    private static @Nullable String readLine(BufferedReader lines) {
        try {
            return lines.readLine();
        } catch (IOException failure) {
            throw CommandArguments.usageError("cannot read standard input: " + failure.getMessage());
        }
    }
}
