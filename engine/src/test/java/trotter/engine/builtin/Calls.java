package trotter.engine.builtin;

import static trotter.engine.vector.Boxes.values;

import java.util.Arrays;
import java.util.List;
import trotter.engine.task.TaskContext;
import trotter.engine.vector.Batch;
import trotter.engine.vector.BatchBuilder;
import trotter.engine.vector.Vector;
import trotter.language.catalog.Binding;
import trotter.language.catalog.FunctionSpec;
import trotter.language.setting.Settings;
import trotter.language.source.Source;
import trotter.language.source.Span;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.Type;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Calls built-in functions on columns of boxed values. */
final class Calls {
    static final Span SPAN = new Span(new Source("test.pig", "f(x)"), 0, 4);

    private Calls() {}

    static Schema schema(Type... types) {
        return Schema.of(Arrays.stream(types).map(type -> new Field(null, type)).toList());
    }

    static Binding bind(String name, Type... types) {
        return new Builtins().bind(new FunctionSpec(name), schema(types));
    }

    static List<Object> apply(Binding function, Vector... columns) {
        return values(new Builtins()
                .kernel(function, SPAN, TaskContext.alone(Settings.DEFAULTS.with("pig.checks.numbers", "warn")))
                .apply(Batch.of(columns[0].size(), columns)));
    }

    /** Calls a function on rows, whose first gives the declared types. */
    static List<Object> call(String name, List<Tuple> rows) {
        Type[] types = Arrays.stream(rows.get(0).fields())
                .map(value -> Type.of(Values.kindOf(value)))
                .toArray(Type[]::new);
        return apply(bind(name, types), BatchBuilder.of(rows).columns());
    }
}
