package trotter.formats.format;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import trotter.formats.file.Place;
import trotter.language.source.ScriptException;
import trotter.language.source.Span;
import trotter.language.type.Schema;

/**
 * Where one STORE writes.
 *
 * @param target the name that the output will have, and that messages give it
 * @param folder the hidden folder in the same file system that holds it until then
 * @param span the STORE statement
 */
public record Destination(Place target, String folder, Schema schema, Span span) implements Serializable {
    /** Starts a file of the output. The stream has no buffer. */
    public OutputStream create(String name) throws IOException {
        return target.fileSystem().create(folder + "/" + name);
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
        return Schemas.nameAt(schema, index);
    }
}
