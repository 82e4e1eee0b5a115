package trotter.formats.text.csv;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import trotter.engine.text.DatePattern;
import trotter.formats.file.DataFile;
import trotter.formats.format.FormatArguments;
import trotter.formats.text.Delimiter;
import trotter.formats.text.Dialect;
import trotter.formats.text.Encoding;
import trotter.formats.text.QuotedFields;
import trotter.formats.text.TextFile;
import trotter.language.setting.Settings;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.type.Kind;
import trotter.language.type.Type;

/** The options of {@code Csv}, such as {@code -delimiter ; -null NA}. They may be spread over several arguments. */
final class CsvOptions implements Serializable {
    private static final long serialVersionUID = 1;
    private static final List<String> STORE_OPTIONS =
            List.of("-delimiter", "-noheader", "-null", "-dateformat", "-decimal", Encoding.OPTION);
    private static final List<String> LOAD_OPTIONS = List.of("-skip", "-types", "-escape", "-keepspaces");

    @Nullable
    Delimiter delimiter;

    boolean header = true;

    /** Negative if the lines above the table are to be found. */
    int skip = -1;

    final List<String> nulls = new ArrayList<>();
    final Map<String, Type> types = new LinkedHashMap<>();

    @Nullable
    String dateFormat;

    /** Zero if it is to be found. */
    char decimalMark;

    int escape = QuotedFields.NO_ESCAPE;
    boolean trims = true;
    Encoding encoding = Encoding.UNDECLARED;
    private @Nullable String loadOption;

    CsvOptions(List<String> arguments) {
        for (String argument : arguments) {
            // A value runs to the next option, since a date's pattern has spaces. A tab is a value.
            for (String option : argument.split("(^| +)(?=-[a-zA-Z])| +$", 0)) {
                String[] parts = option.split(" +", 2);
                if (!option.isEmpty()) {
                    set(parts[0], parts.length > 1 ? unquoted(parts[1]) : "");
                }
            }
        }
    }

    /** Quotes around a value are not needed, but do no harm. */
    private static String unquoted(String value) {
        return value.matches("\"[^\"]+\"|'[^']+'") ? value.substring(1, value.length() - 1) : value;
    }

    private void set(String name, String value) {
        loadOption = LOAD_OPTIONS.contains(name) ? name : loadOption;
        switch (name) {
            case "-delimiter" -> delimiter = delimiter(value);
            case "-header" -> header = flag(name, value);
            case "-noheader" -> header = !flag(name, value);
            case "-keepspaces" -> trims = !flag(name, value);
            case "-skip" -> skip = Integer.parseInt(need(name, value, "\\d{1,6}", "a number of lines", "2"));
            case "-null" -> nulls.add(need(name, value, ".+", "the text that stands for no value", "NA"));
            case "-types" -> addTypes(value);
            case "-dateformat" -> dateFormat = datePattern(value);
            case "-decimal" ->
                decimalMark =
                        need(name, value, "[.,]", "a point or a comma", ",").charAt(0);
            case "-escape" -> {
                char character = need(name, value, "\\\\\\\\|[!-~]", "one character", "\\\\")
                        .charAt(0);
                escape = character == '"' ? QuotedFields.NO_ESCAPE : character;
            }
            case Encoding.OPTION -> encoding = Encoding.named(value);
            default -> throw unknown(name);
        }
    }

    private static ScriptException unknown(String name) {
        if (name.length() == 1) {
            return Diagnostic.error("Csv takes options, not a delimiter alone", null)
                    .withLabel(
                            "write Csv(), which finds it, or Csv('-delimiter " + written(Delimiter.parse(name)) + "')")
                    .exception();
        }
        List<String> all = new ArrayList<>(STORE_OPTIONS);
        all.addAll(LOAD_OPTIONS);
        all.addAll(List.of("-overwrite", "-single"));
        return FormatArguments.unknown("an option of Csv", name, all);
    }

    private static String need(String name, String value, String pattern, String what, String example) {
        if (!value.matches(pattern)) {
            throw invalid(name, value, what, example);
        }
        return value;
    }

    private static ScriptException invalid(String name, String value, String what, String example) {
        return Diagnostic.error("'" + name + "' needs " + what + (value.isEmpty() ? "" : ", not '" + value + "'"), null)
                .withLabel("write '" + (name + " " + example).strip() + "'")
                .exception();
    }

    private static boolean flag(String name, String value) {
        return need(name, value, "", "no value", "").isEmpty();
    }

    private static Delimiter delimiter(String value) {
        return switch (value) {
            case "tab" -> Delimiter.TAB;
            case "space" -> Delimiter.of(' ');
            default -> Delimiter.parse(need("-delimiter", value, "[^\"\r\n]+", "a character, 'tab' or 'space'", ";"));
        };
    }

    /** A delimiter as {@code -delimiter} takes it. */
    static String written(Delimiter delimiter) {
        String quoted = delimiter.toString();
        return delimiter.code() == ' ' ? "space" : quoted.substring(1, quoted.length() - 1);
    }

    private static String datePattern(String value) {
        try {
            new DatePattern(value);
            return value;
        } catch (IllegalArgumentException malformed) {
            throw invalid("-dateformat", value, "a pattern as ToDate takes it", "dd/MM/yyyy HH:mm");
        }
    }

    private void addTypes(String list) {
        List<String> names = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            if (kind != Kind.NULL && !kind.isComplex()) {
                names.add(kind.toString());
            }
        }
        for (String item : list.split(",", -1)) {
            int colon = need("-types", item, ".*\\S.*:.+", "names with their types", "id:chararray,price:double")
                    .lastIndexOf(':');
            String type = item.substring(colon + 1).strip().toLowerCase(Locale.ROOT);
            if (!names.contains(type)) {
                throw FormatArguments.unknown("a type for '-types'", type, names);
            }
            types.put(item.substring(0, colon).strip(), Type.of(Kind.valueOf(type.toUpperCase(Locale.ROOT))));
        }
    }

    /** Rejects the options that mean nothing to a STORE. */
    void checkStored() {
        encoding.checkStored();
        if (loadOption != null) {
            throw Diagnostic.error("'" + loadOption + "' is an option of LOAD, not of STORE", null)
                    .withLabel("leave it out")
                    .exception();
        }
    }

    /** A file as it is read with a delimiter. */
    TextFile open(DataFile file, Delimiter separator, Settings settings) {
        Dialect dialect = Dialect.of(Dialect.Style.CSV, separator).withEncoding(encoding);
        Charset charset = encoding.of(file, settings);
        byte[] bytes = (charset.equals(StandardCharsets.UTF_8) ? separator : separator.decoded(charset)).bytes();
        return new TextFile(file, dialect, new QuotedFields(bytes, escape), settings);
    }
}
