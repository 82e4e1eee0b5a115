package trotter.language.analysis;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;

/** Checks the inputs and the hint of JOIN, CROSS and COGROUP. */
final class Inputs {
    private Inputs() {}

    static List<Relation> distinct(List<Operation> written, String operator, Translator translator) {
        List<Relation> inputs = translator.each(written, translator::input);
        Map<String, Relation> seen = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            Relation input = inputs.get(i);
            Relation earlier = seen.put(input.name(), input);
            if (earlier != null && earlier.plan() == input.plan()) {
                throw twice(input.shown(), written.get(i), operator).exception();
            }
        }
        return inputs;
    }

    private static Diagnostic twice(String name, Operation written, String operator) {
        String alias = written instanceof Operation.Reference reference ? reference.alias() : name;
        boolean renamed = !alias.equals(name);
        return Diagnostic.error(
                        operator + " reads '" + name + "' twice, so its fields could not be told apart", written.span())
                .withLabel(renamed ? "'" + alias + "' is only another name for '" + name + "'" : null)
                .withNote("make a copy: " + (renamed ? alias : name.equals("@") ? "copy" : name + "2") + " = FOREACH "
                        + name + " GENERATE *;");
    }

    /** A USING clause in lower case; empty if there is none. */
    static String hint(@Nullable Name hint, String operator, List<String> known) {
        if (hint == null) {
            return "";
        }
        String text = hint.text().toLowerCase(Locale.ROOT);
        if (!known.contains(text)) {
            throw Diagnostic.error(operator + " has no hint '" + hint.text() + "'", hint.span())
                    .withNearest(hint.text(), known)
                    .withNote("the hints are '" + String.join("', '", known) + "'")
                    .exception();
        }
        return text;
    }
}
