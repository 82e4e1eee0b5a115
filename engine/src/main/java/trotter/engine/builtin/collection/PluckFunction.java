package trotter.engine.builtin.collection;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.vector.Batch;
import trotter.engine.vector.TupleVector;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.generator.PerCall;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.TupleType;

/** PluckTuple, which picks arguments by their names. */
final class PluckFunction {
    private PluckFunction() {}

    @Builtin(
            name = "PluckTuple",
            forms = @Form(takes = "any fields..."),
            options = {"prefix", "keep"},
            returns = "tuple",
            schema = "pluckedField",
            doc =
                    "A tuple of the arguments whose names start with a prefix, or match it as a regular expression. With `'false'` after the prefix, it is a tuple of the others.",
            define = "DEFINE named PluckTuple('na');",
            example = "named(id, name)",
            gives = "(Ada)")
    static Vector pluck(Batch arguments, Choice choice) {
        return new TupleVector(
                Batch.of(
                        arguments.size(),
                        choice.positions.stream().map(arguments::column).toArray(Vector[]::new)),
                null);
    }

    static Field pluckedField(Schema arguments, List<String> options) {
        if (options.isEmpty()) {
            throw new IllegalArgumentException("it needs a prefix, as in DEFINE pluck PluckTuple('a::');");
        } else if (!arguments.known()) {
            throw new IllegalArgumentException("it picks fields by name, so the relation needs a schema");
        }
        return new Field(
                "plucked",
                new TupleType(Schema.of(choose(arguments.fields(), options).stream()
                        .map(arguments.fields()::get)
                        .toList())));
    }

    @PerCall
    static final class Choice {
        private final List<Integer> positions;

        Choice(CallSite site) {
            positions = choose(site.function().parameters(), site.options());
        }
    }

    private static List<Integer> choose(List<Field> fields, List<String> options) {
        String prefix = options.get(0);
        Pattern whole = Pattern.compile(prefix);
        boolean keeps = options.size() < 2 || Boolean.parseBoolean(options.get(1));
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).name();
            if ((name != null && (name.startsWith(prefix) || whole.matcher(name).matches())) == keeps) {
                positions.add(i);
            }
        }
        return positions;
    }
}
