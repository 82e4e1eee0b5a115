package trotter.embed;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.pig.impl.PigContext;
import trotter.session.state.Host;

/** The folder, environment and streams of the program that embeds Trotter. */
public final class EmbeddingHost {
    private EmbeddingHost() {}

    public static Host host() {
        return new Host(
                Path.of("").toAbsolutePath(),
                System.getenv(),
                Host.jvmProperties(),
                System.in,
                new CurrentStream(() -> System.out),
                new CurrentStream(() -> System.err));
    }

    /** The first {@code pig.properties} on the class path, and over it the JVM's {@code -D} flags. */
    public static Properties properties() {
        Properties properties = new Properties();
        try (InputStream file = PigContext.getClassLoader().getResourceAsStream("pig.properties")) {
            if (file != null) {
                properties.load(new InputStreamReader(file, StandardCharsets.UTF_8));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot read pig.properties on the class path", failure);
        }
        properties.putAll(Host.jvmProperties());
        return properties;
    }

    /** Tests replace the standard streams at any time, so they are looked up for each write. */
    private static final class CurrentStream extends OutputStream {
        private final Supplier<PrintStream> stream;

        CurrentStream(Supplier<PrintStream> stream) {
            this.stream = stream;
        }

        @Override
        public void write(int oneByte) {
            stream.get().write(oneByte);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            stream.get().write(bytes, from, length);
        }

        @Override
        public void flush() {
            stream.get().flush();
        }
    }
}
