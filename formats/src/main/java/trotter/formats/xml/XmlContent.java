package trotter.formats.xml;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import trotter.formats.compression.Codec;
import trotter.formats.file.DataFile;
import trotter.formats.text.Encoding;
import trotter.formats.text.FileSignatures;
import trotter.formats.text.TranscodingInputStream;
import trotter.language.source.Diagnostic;

/**
 * An open XML file.
 *
 * @param utf8 its text, however it is compressed and encoded
 * @param overridden whether the LOAD or a byte order mark gives the encoding, so that declarations do not count
 */
record XmlContent(DataFile file, InputStream utf8, Charset encoding, boolean overridden) {
    private static final int START_BYTES = 512;
    /** A control character before the first tag. */
    private static final Pattern BINARY = Pattern.compile("[^<]*[\\x00-\\x08]");

    private static final Pattern DECLARATION =
            Pattern.compile("\\s*<\\?xml\\s[^>]*encoding\\s*=\\s*[\"']([^\"'>]+)[\"']");

    static XmlContent open(DataFile file, Encoding option) throws IOException {

        InputStream bytes = new BufferedInputStream(Codec.open(file));
        try {
            bytes.mark(START_BYTES);
            String start = new String(bytes.readNBytes(START_BYTES), StandardCharsets.ISO_8859_1);
            bytes.reset();
            Charset fixed = option.name() == null ? markedIn(start) : Charset.forName(option.name());
            Charset encoding =
                    fixed != null ? fixed : Objects.requireNonNullElse(declaredIn(start, file), StandardCharsets.UTF_8);
            String fix = FileSignatures.fixFor(start, file);
            if (fix != null
                    || (BINARY.matcher(start).lookingAt() && !encoding.name().matches(".*UTF-(16|32).*"))) {
                throw file.corrupt("XML", fix, null);
            }
            return new XmlContent(
                    file,
                    encoding.equals(StandardCharsets.UTF_8) ? bytes : new TranscodingInputStream(bytes, encoding),
                    encoding,
                    fixed != null);
        } catch (IOException | RuntimeException failure) {
            bytes.close();
            throw failure;
        }
    }

    /** By XML's own rule, a byte order mark or the width of the first character comes before a declaration. */
    private static @Nullable Charset markedIn(String start) {
        if (start.startsWith("\u00FF\u00FE\0\0") || start.startsWith("<\0\0\0")) {
            return Charset.forName("UTF-32LE");
        } else if (start.startsWith("\0\0\u00FE\u00FF") || start.startsWith("\0\0\0<")) {
            return Charset.forName("UTF-32BE");
        } else if (start.startsWith("\u00FF\u00FE") || start.startsWith("<\0")) {
            return StandardCharsets.UTF_16LE;
        } else if (start.startsWith("\u00FE\u00FF") || start.startsWith("\0<")) {
            return StandardCharsets.UTF_16BE;
        }
        return start.startsWith("\u00EF\u00BB\u00BF") ? StandardCharsets.UTF_8 : null;
    }

    /** Whether a later declaration, as in files that were joined, names another encoding than the one in use. */
    boolean isContradictedBy(String declaration) {
        Charset declared = overridden ? null : declaredIn(declaration, file);
        return declared != null && !encoding.equals(declared);
    }

    private static @Nullable Charset declaredIn(String start, DataFile file) {
        Matcher declaration = DECLARATION.matcher(start);
        if (!declaration.lookingAt()) {
            return null;
        }
        try {
            Charset declared = Charset.forName(declaration.group(1));
            // Some libraries declare UTF-16 for any text. A file whose declaration reads as ASCII cannot be in it.
            // ASCII is a part of UTF-8, and of whatever an earlier document declared.
            return declared.name().matches("UTF-16.*|US-ASCII") ? null : declared;
        } catch (IllegalArgumentException unknown) {
            throw Diagnostic.error("'" + file + "' declares the unknown encoding '" + declaration.group(1) + "'", null)
                    .withLabel("name its encoding in a second argument, such as '" + Encoding.OPTION + " UTF-8'")
                    .exception();
        }
    }
}
