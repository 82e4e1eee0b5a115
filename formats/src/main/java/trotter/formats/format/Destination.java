package trotter.formats.format;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.formats.file.Place;
import trotter.formats.file.Uploads;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/**
 * Where one STORE writes.
 *
 * @param target the name that the output will have, and that messages give it
 * @param folder the hidden folder in the same file system that holds it until then
 * @param span the STORE statement
 * @param single whether the output is one file, whose name alone says how it is compressed
 * @param uploads null unless the files are {@link Uploads}
 * @param sizes is given the size of each file as it is closed, if anything is
 */
public record Destination(
        Place target,
        String folder,
        Schema schema,
        Span span,
        boolean single,
        Uploads.@Nullable Layout uploads,
        @Nullable Map<String, Long> sizes)
        implements Serializable {
    public Destination(Place target, String folder, Schema schema, Span span) {
        this(target, folder, schema, span, false, null, null);
    }

    Destination in(String other) {
        return new Destination(target, other, schema, span, single, uploads, sizes);
    }

    public Destination countingInto(Map<String, Long> sizes) {
        return new Destination(target, folder, schema, span, single, uploads, sizes);
    }

    /** Starts a file of the output. The stream has no buffer. */
    public OutputStream create(String name) throws IOException {
        OutputStream out = target.fileSystem().create(single && uploads != null ? folder : folder + "/" + name);
        return sizes == null ? out : new CountingStream(out, name, sizes);
    }

    public void write(String name, byte[] content) throws IOException {
        try (OutputStream out = create(name)) {
            out.write(content);
        }
    }

    public ScriptException cannotWrite(IOException failure) {
        return target.cannot("write", failure).orAt(span);
    }

    /** How a message names a field. */
    public String fieldName(int index) {
        return LoadSchemas.nameAt(schema, index);
    }

    private static final class CountingStream extends OutputStream {
        private final OutputStream out;
        private final String name;
        private final Map<String, Long> sizes;
        private long size;

        CountingStream(OutputStream out, String name, Map<String, Long> sizes) {
            this.out = out;
            this.name = name;
            this.sizes = sizes;
        }

        @Override
        public void write(int oneByte) throws IOException {
            out.write(oneByte);
            size++;
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            out.write(bytes, from, length);
            size += length;
        }

        @Override
        public void close() throws IOException {
            out.close();
            sizes.put(name, size);
        }
    }
}
