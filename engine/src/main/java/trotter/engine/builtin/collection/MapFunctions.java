package trotter.engine.builtin.collection;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.bag.Bags;
import trotter.engine.builtin.call.CallSite;
import trotter.engine.function.Signature;
import trotter.engine.text.ValueText;
import trotter.engine.vector.BagVector;
import trotter.engine.vector.Batch;
import trotter.engine.vector.Vector;
import trotter.generator.Builtin;
import trotter.generator.Form;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.language.value.Bag;
import trotter.language.value.Tuple;
import trotter.language.value.Values;

/** Functions that take maps apart. */
final class MapFunctions {
    private MapFunctions() {}

    @Builtin(
            name = "KEYSET",
            forms = @Form(takes = "map entries"),
            returns = "bag",
            schema = "keysField",
            doc = "A row for each key. An untyped field must be cast to a map first.",
            example = "KEYSET(['a'#1])",
            gives = "{(a)}")
    static Vector keys(Batch arguments, CallSite site) {
        return field(site.entries(arguments.column(0)), 0);
    }

    static Field keysField(Schema arguments) {
        if (arguments.typeAt(0).kind() != Kind.MAP) {
            throw new IllegalArgumentException("its argument is untyped; cast it with (map[])");
        }
        return new Field(null, Signature.bagOf(Kind.CHARARRAY));
    }

    @Builtin(
            name = "VALUELIST",
            forms = @Form(takes = "map entries"),
            returns = "bag",
            schema = "valuesField",
            doc = "A row for the value of each key.",
            example = "VALUELIST(['a'#1, 'b'#1])",
            gives = "{(1),(1)}")
    static Vector values(Batch arguments, CallSite site) {
        return field(site.entries(arguments.column(0)), 1);
    }

    @Builtin(
            name = "VALUESET",
            forms = @Form(takes = "map entries"),
            returns = "bag",
            schema = "valuesField",
            doc = "A row for each different value.",
            example = "VALUESET(['a'#1, 'b'#1])",
            gives = "{(1)}")
    static Vector distinctValues(Batch arguments, CallSite site) {
        BagVector values = field(site.entries(arguments.column(0)), 1);
        return Bags.of(Bags.distinct(values)).withNulls(values.nulls());
    }

    static Field valuesField(Schema arguments) {
        Field value = arguments.typeAt(0) instanceof MapType map
                ? new Field(map.valueName(), map.value())
                : new Field(null, arguments.typeAt(0));
        return new Field(null, new BagType(Schema.of(List.of(value))));
    }

    @Builtin(
            name = "INVERSEMAP",
            mayFail = true,
            doc = "A map from the text of each value to a bag of its keys. A null value stops the job.",
            example = "INVERSEMAP(['a'#1])",
            gives = "[1#{(a)}]")
    static Map<String, Bag> invert(Map<@Nullable String, @Nullable Object> entries) {
        Map<String, List<Tuple>> keys = new LinkedHashMap<>();
        entries.forEach((key, value) -> {
            if (value == null || Values.kindOf(value).isComplex()) {
                throw new IllegalArgumentException("the value of '" + key + "' is "
                        + (value == null ? "null" : "a " + Values.kindOf(value)) + ", which cannot be a key");
            }
            keys.computeIfAbsent(ValueText.of(value), text -> new ArrayList<>()).add(Tuple.of(key));
        });
        Map<String, Bag> inverse = new LinkedHashMap<>();
        keys.forEach((text, rows) -> inverse.put(text, Bag.of(rows)));
        return inverse;
    }

    private static BagVector field(BagVector entries, int index) {
        return entries.withRows(entries.rows().columns(index, index + 1));
    }
}
