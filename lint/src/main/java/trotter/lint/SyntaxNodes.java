package trotter.lint;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;

/** A statement's syntax tree as a flat list, outermost first. */
record SyntaxNodes(Statement statement, List<Object> nodes) {
    static SyntaxNodes of(Statement statement) {
        List<Object> nodes = new ArrayList<>();
        gather(statement, nodes);
        return new SyntaxNodes(statement, nodes);
    }

    /** Reflection keeps this true as the syntax grows, and only a check pays for it. */
    private static void gather(@Nullable Object node, List<Object> nodes) {
        if (node instanceof List<?> list) {
            list.forEach(item -> gather(item, nodes));
        } else if (node instanceof Record
                && node.getClass().getPackageName().equals(Statement.class.getPackageName())) {
            nodes.add(node);
            for (RecordComponent component : node.getClass().getRecordComponents()) {
                try {
                    gather(component.getAccessor().invoke(node), nodes);
                } catch (ReflectiveOperationException impossible) {
                    throw new IllegalStateException(impossible);
                }
            }
        }
    }

    <T> List<T> all(Class<T> type) {
        return nodes.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The aliases of the relations that it defines. */
    List<Name> defined() {
        List<Name> aliases = new ArrayList<>();
        if (statement instanceof Statement.Assignment assignment && assignment.alias() != null) {
            aliases.add(assignment.alias());
        }
        all(Statement.Branch.class).forEach(branch -> aliases.add(branch.alias()));
        all(Statement.Otherwise.class).forEach(otherwise -> aliases.add(otherwise.alias()));
        return aliases;
    }

    /** The aliases of its inputs. */
    List<String> inputs() {
        return all(Operation.Reference.class).stream()
                .map(Operation.Reference::alias)
                .toList();
    }
}
