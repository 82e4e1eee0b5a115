package trotter.language.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import trotter.language.plan.Load;
import trotter.language.plan.NativeJob;
import trotter.language.plan.Sink;
import trotter.language.source.Diagnostic;
import trotter.language.syntax.Name;
import trotter.language.syntax.Operation;

/** MAPREDUCE and NATIVE. */
final class NativeTranslation {
    /** As in Apache Pig, an argument keeps its quotes, and ends with the closing one. */
    private static final String ARGUMENT = "[^ \r\n'\"]*(?:'[^']*'|\"[^\"]*\")|[^ \r\n'\"]+|(['\"])";

    private NativeTranslation() {}

    static Relation translate(Operation.Native operation, Translator translator, RelationTarget target) {
        Sink input = StoreTranslation.translate(operation.store(), translator);
        List<String> arguments = operation.arguments() == null ? List.of() : split(operation.arguments(), translator);
        Relation result = LoadTranslation.translate(operation.load(), translator, target);
        translator
                .environment()
                .noteJob(new NativeJob(
                        input, operation.jar(), operation.files(), arguments, (Load) result.plan(), operation.span()));
        return result;
    }

    private static List<String> split(Name line, Translator translator) {
        List<String> arguments = new ArrayList<>();
        Matcher argument = Pattern.compile(ARGUMENT).matcher(unescaped(line.text()));
        while (argument.find()) {
            if (argument.group(1) != null) {
                throw translator.fatal(Diagnostic.error(
                                "a " + argument.group(1) + " in the job's arguments is never closed", line.span())
                        .exception());
            }
            if (!argument.group().isBlank()) {
                arguments.add(argument.group());
            }
        }
        return arguments;
    }

    /** The escapes of a string, except that a backslash before any other character is dropped. */
    private static String unescaped(String written) {
        return Pattern.compile("\\\\(u\\p{XDigit}{4}|.)", Pattern.DOTALL)
                .matcher(written)
                .replaceAll(escape -> {
                    String letters = escape.group(1);
                    return Matcher.quoteReplacement(
                            letters.length() == 5
                                    ? Character.toString(Integer.parseInt(letters, 1, 5, 16))
                                    : "ntbrf".contains(letters) ? escape.group().translateEscapes() : letters);
                });
    }
}
