package trotter.lint;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Span;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;

/** A statement's syntax tree as a flat list, outermost first. */
record SyntaxNodes(Statement statement, List<Object> nodes) {
    private static final String PACKAGE = Statement.class.getPackageName();

    /** Reflection keeps this true as the syntax grows. It leaves out places and text, which hold no nodes. */
    private static final ClassValue<Method[]> ACCESSORS = new ClassValue<>() {
        @Override
        protected Method[] computeValue(Class<?> type) {
            Method[] accessors = Stream.of(type.getRecordComponents())
                    .filter(part -> part.getType() != Span.class && part.getType() != String.class)
                    .map(RecordComponent::getAccessor)
                    .toArray(Method[]::new);
            // This spares each call a check of its caller.
            AccessibleObject.setAccessible(accessors, true);
            return accessors;
        }
    };

    static SyntaxNodes of(Statement statement) {
        List<Object> nodes = new ArrayList<>();
        gather(statement, nodes);
        return new SyntaxNodes(statement, nodes);
    }

    private static void gather(@Nullable Object node, List<Object> nodes) {
        if (node instanceof List<?> list) {
            list.forEach(item -> gather(item, nodes));
        } else if (node instanceof Record && node.getClass().getPackageName().equals(PACKAGE)) {
            nodes.add(node);
            for (Method accessor : ACCESSORS.get(node.getClass())) {
                try {
                    gather(accessor.invoke(node), nodes);
                } catch (ReflectiveOperationException impossible) {
                    throw new IllegalStateException(impossible);
                }
            }
        }
    }

    <T> List<T> all(Class<T> type) {
        return only(type, nodes);
    }

    /** A loop, since every detector asks this of every statement, at each keystroke in an editor. */
    static <T> List<T> only(Class<T> type, List<?> items) {
        List<T> found = new ArrayList<>();
        for (int at = 0; at < items.size(); at++) {
            if (type.isInstance(items.get(at))) {
                found.add(type.cast(items.get(at)));
            }
        }
        return found;
    }

    /** The aliases of the relations that it defines. */
    List<Name> defined() {
        List<Name> aliases = new ArrayList<>();
        if (statement instanceof Statement.Assignment assignment && assignment.alias() != null) {
            aliases.add(assignment.alias());
        }
        if (statement instanceof Statement.Split) {
            all(Statement.Branch.class).forEach(branch -> aliases.add(branch.alias()));
            all(Statement.Otherwise.class).forEach(otherwise -> aliases.add(otherwise.alias()));
        }
        return aliases;
    }

    /** The aliases of its inputs. */
    List<String> inputs() {
        List<String> aliases = new ArrayList<>();
        all(Operation.Reference.class).forEach(reference -> aliases.add(reference.alias()));
        return aliases;
    }
}
