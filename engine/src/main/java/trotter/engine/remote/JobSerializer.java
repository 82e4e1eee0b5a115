package trotter.engine.remote;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import trotter.engine.task.JvmLocal;
import trotter.language.source.ScriptException;
import trotter.language.source.Source;

/**
 * Serialises one job's stages and task reports. Both ends number the script {@link Source}s in the order in which the
 * stages refer to them. A report then carries only that number, which the client maps back to its own object.
 */
public final class JobSerializer {
    private final List<Source> sources = new ArrayList<>();

    private record JvmLocalName(String className) implements Serializable {}

    private record SourceNumber(int number) implements Serializable {}

    JobSerializer() {}

    /** Serialises plain data, which refers to no script source and no {@link JvmLocal}. */
    public static byte[] serialize(Serializable value) {
        return write(value, UnaryOperator.identity());
    }

    public static <T> T deserialize(byte[] bytes, Class<T> type) {
        return type.cast(read(bytes, UnaryOperator.identity()));
    }

    /** The objects of a class that serialising a value would reach. */
    static <T> Set<T> find(Class<T> type, Object value) {
        Set<T> found = new LinkedHashSet<>();
        write(value, object -> {
            if (type.isInstance(object)) {
                found.add(type.cast(object));
            }
            return object instanceof JvmLocal ? "" : object;
        });
        return found;
    }

    byte[] serializeStages(JobSpec.Stages stages) {
        return write(
                stages,
                object -> object instanceof JvmLocal
                        ? new JvmLocalName(object.getClass().getName())
                        : numberSource(object));
    }

    JobSpec.Stages deserializeStages(byte[] bytes, TaskEnvironment environment) {
        return (JobSpec.Stages) read(
                bytes,
                object -> object instanceof JvmLocalName name
                        ? environment.jvmLocal(name.className())
                        : numberSource(object));
    }

    byte[] serializeReport(TaskReport report) {
        return write(report, object -> {
            if (object instanceof Throwable thrown
                    && !(object instanceof ScriptException || object instanceof RemoteCause)) {
                return new RemoteCause(thrown);
            }
            return object instanceof Source && sources.contains(object)
                    ? new SourceNumber(sources.indexOf(object))
                    : object;
        });
    }

    TaskReport deserializeReport(byte[] bytes) {
        return (TaskReport)
                read(bytes, object -> object instanceof SourceNumber source ? sources.get(source.number()) : object);
    }

    private Object numberSource(Object object) {
        if (object instanceof Source source) {
            sources.add(source);
        }
        return object;
    }

    private static byte[] write(Object value, UnaryOperator<Object> replace) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object object) {
                return replace.apply(object);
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
            protected Object resolveObject(Object object) {
                return resolve.apply(object);
            }
        }) {
            return in.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException("cannot read what another JVM sent", failure);
        }
    }
}
