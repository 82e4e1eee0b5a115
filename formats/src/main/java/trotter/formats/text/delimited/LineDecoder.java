package trotter.formats.text.delimited;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.Utf8;
import trotter.formats.text.Dialect;
import trotter.language.source.Diagnostic;

/** Applies PigStorage's encoding and delimiter to lines that Hadoop's reader has cut, as for a user's subclass. */
public final class LineDecoder {
    private final Charset encoding;
    private final boolean transcodes;
    private final byte[] delimiter;
    private final byte[] lowByte;

    LineDecoder(Dialect dialect) {
        String name = dialect.encoding().name();
        encoding = name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
        if (!new String(new byte[] {'\n'}, encoding).equals("\n")) {
            throw Diagnostic.error("a subclass of PigStorage cannot find the lines of " + name + " text", null)
                    .withLabel("load it with PigStorage itself, or convert it to UTF-8")
                    .exception();
        }
        transcodes = !encoding.equals(StandardCharsets.UTF_8);
        delimiter = (transcodes ? dialect.delimiter().decoded(encoding) : dialect.delimiter()).bytes();
        lowByte = new byte[] {dialect.delimiter().lowByte()};
    }

    /** The line as UTF-8, or null if it is that already. */
    public byte @Nullable [] transcode(byte[] line, int length) {
        return transcodes ? new String(line, 0, length, encoding).getBytes(StandardCharsets.UTF_8) : null;
    }

    /** The delimiter, or its low byte if that is what Apache Pig stored in this line. */
    public byte[] delimiterIn(byte[] line, int length) {
        if (delimiter.length == 1 || transcodes) {
            return delimiter;
        }
        for (int at = 0; at + delimiter.length <= length; at++) {
            if (Arrays.equals(line, at, at + delimiter.length, delimiter, 0, delimiter.length)) {
                return delimiter;
            }
        }
        return lowByte[0] >= 0 || !Utf8.isValid(line, 0, length) ? lowByte : delimiter;
    }
}
