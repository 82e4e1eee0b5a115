package trotter.formats.avro;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.formats.format.FormatArguments;
import trotter.language.source.Diagnostic;

/** The arguments of Piggybank's AvroStorage: flags and pairs of a name and a value, or else one JSON object. */
final class PiggybankOptions implements Serializable {
    private static final long serialVersionUID = 1;
    private static final List<String> FLAGS = List.of("no_schema_check", "multiple_schemas", "ignore_bad_files");
    private static final List<String> NAMES = List.of(
            "schema",
            "schema_uri",
            "same",
            "data",
            "schema_file",
            "field0",
            "nullable",
            "index",
            "debug",
            "no_schema_check",
            "multiple_schemas",
            "ignore_bad_files");

    private final Map<String, String> values = new HashMap<>();

    PiggybankOptions(List<String> arguments) {
        if (arguments.size() == 1 && arguments.get(0).strip().startsWith("{")) {
            readObject(arguments.get(0));
            return;
        }
        for (int i = 0; i < arguments.size(); i++) {
            String name = known(arguments.get(i));
            if (FLAGS.contains(name)) {
                values.put(name, "true");
            } else if (++i < arguments.size()) {
                values.put(name, arguments.get(i).strip());
            } else {
                throw Diagnostic.error("'" + name + "' needs a value as the next argument", null)
                        .exception();
            }
        }
    }

    private void readObject(String text) {
        try (JsonParser json = new JsonFactory().createParser(text.toCharArray())) {
            json.nextToken();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                JsonToken token = json.nextToken();
                int start = (int) json.currentTokenLocation().getCharOffset();
                json.skipChildren();
                values.put(
                        known(name),
                        token.isStructStart()
                                ? text.substring(
                                        start, (int) json.currentTokenLocation().getCharOffset() + 1)
                                : json.getText());
            }
        } catch (IOException invalid) {
            throw Diagnostic.error("the argument of AvroStorage is not valid JSON", null)
                    .withNote(
                            invalid instanceof JsonProcessingException explained
                                    ? explained.getOriginalMessage()
                                    : invalid.toString())
                    .exception();
        }
    }

    private static String known(String written) {
        String name = written.strip().toLowerCase(Locale.ROOT);
        if (!NAMES.contains(name) && !name.matches("field[0-9]+")) {
            throw FormatArguments.unknown("an option of Piggybank's AvroStorage", written, NAMES);
        }
        return name;
    }

    @Nullable
    String get(String name) {
        return values.get(name);
    }

    boolean flag(String name, boolean otherwise) {
        return values.containsKey(name) ? Boolean.parseBoolean(values.get(name)) : otherwise;
    }
}
