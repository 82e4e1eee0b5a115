package trotter.engine.remote;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import trotter.engine.task.JvmLocal;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;

/**
 * Turns a job's stages into bytes, and its reports back. Both ends number the scripts as the stages mention them, so a
 * report names a script in a word and the client gets its own object back.
 */
public final class JobSerializer {
    private final List<Source> sources = new ArrayList<>();

    private record JvmLocalName(String className) implements Serializable {}

    private record SourceNumber(int number) implements Serializable {}

    JobSerializer() {}

    /** For plain data that a back end sends to itself. */
    public static byte[] pack(Serializable value) {
        return write(value, UnaryOperator.identity());
    }

    public static <T> T unpack(byte[] bytes, Class<T> type) {
        return type.cast(read(bytes, UnaryOperator.identity()));
    }

    byte[] packStages(JobSpec.Stages stages) {
        return write(
                stages,
                part -> part instanceof JvmLocal
                        ? new JvmLocalName(part.getClass().getName())
                        : noted(part));
    }

    JobSpec.Stages unpackStages(byte[] bytes, TaskEnvironment workshop) {
        return (JobSpec.Stages) read(
                bytes, part -> part instanceof JvmLocalName name ? workshop.resident(name.className()) : noted(part));
    }

    byte[] packReport(TaskReport report) {
        return write(report, part -> {
            if (part instanceof Throwable thrown && !(part instanceof ScriptException || part instanceof RemoteCause)) {
                return new RemoteCause(thrown);
            }
            return part instanceof Source && sources.contains(part) ? new SourceNumber(sources.indexOf(part)) : part;
        });
    }

    TaskReport unpackReport(byte[] bytes) {
        return (TaskReport)
                read(bytes, part -> part instanceof SourceNumber source ? sources.get(source.number()) : part);
    }

    private Object noted(Object part) {
        if (part instanceof Source source) {
            sources.add(source);
        }
        return part;
    }

    private static byte[] write(Object value, UnaryOperator<Object> replace) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
                return replace.apply(part);
            }
        }) {
            out.writeObject(value);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    private static Object read(byte[] bytes, UnaryOperator<Object> resolve) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Object resolveObject(Object part) {
                return resolve.apply(part);
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException("cannot read what another JVM sent", failure);
        }
    }
}
