package trotter.compat.code;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/**
 * The properties in a UDFContext. They are keyed by class name, because each class loader has its own copy of the
 * class.
 */
public final class SharedProperties implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<List<@Nullable String>, Properties> byOwner = new ConcurrentHashMap<>();

    public Properties of(Class<?> owner, @Nullable String @Nullable [] signature) {
        List<@Nullable String> key = new ArrayList<>();
        key.add(owner.getName());
        if (signature != null) {
            Collections.addAll(key, signature);
        }
        return byOwner.computeIfAbsent(key, absent -> new Properties());
    }

    public boolean isEmpty() {
        return byOwner.isEmpty();
    }

    /** A task's own copy, whose objects are of that task's classes. */
    SharedProperties copy(ClassLoader loader) {
        return isEmpty() ? new SharedProperties() : unpack(pack(), loader);
    }

    byte[] pack() {
        try {
            return JavaSerialization.toBytes(this);
        } catch (IOException failure) {
            throw cannotCopy(failure);
        }
    }

    static SharedProperties unpack(byte[] packed, ClassLoader loader) {
        try {
            return (SharedProperties) JavaSerialization.fromBytes(packed, loader);
        } catch (IOException failure) {
            throw cannotCopy(failure);
        }
    }

    private static ScriptException cannotCopy(IOException failure) {
        return Diagnostic.error("cannot hand UDFContext's properties to a task: " + failure, null)
                .withNote("they may hold only Serializable objects")
                .exception();
    }
}
