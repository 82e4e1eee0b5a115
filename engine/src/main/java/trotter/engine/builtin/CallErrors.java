package trotter.engine.builtin;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import trotter.engine.builtin.call.Overload;
import trotter.engine.function.Overloads;
import trotter.engine.function.Signature;
import trotter.language.catalog.Binding;
import trotter.language.parser.Keywords;
import trotter.language.source.Diagnostic;
import trotter.language.source.Suggestions;
import trotter.language.type.BagType;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.Schema;
import trotter.language.type.Type;

/** The messages for calls that cannot be bound. */
final class CallErrors {
    private CallErrors() {}

    static Diagnostic unknownName(String name) {
        if (Set.of("HiveUDF", "HiveUDAF", "HiveUDTF").contains(name)) {
            return Diagnostic.unsupported(name + " is not supported: Hive functions do not run here", null)
                    .withNote("use a built-in function, or REGISTER a jar with a Pig function that does the same");
        }
        Diagnostic unknown =
                Diagnostic.error("no function '" + name + "'", null).because(Diagnostic.Cause.UNKNOWN_NAME);
        String near = Suggestions.nearest(name, BuiltinIndex.names()).orElse(null);
        String habit = pigWay(name.toUpperCase(Locale.ROOT));
        if (habit != null && !name.equalsIgnoreCase(near)) {
            return unknown.withLabel("in Pig Latin, write " + habit);
        } else if (near == null) {
            return unknown.withNote(
                    "a function of your own needs REGISTER of its jar, and its full class name or a DEFINE");
        }
        Diagnostic hinted = unknown.withSuggestion(name, near);
        return near.equalsIgnoreCase(name) ? hinted.withNote("function names are case-sensitive") : hinted;
    }

    static Diagnostic wrongArguments(String name, List<Overload> overloads, List<Integer> best, Schema arguments) {
        String given = arguments.known()
                ? arguments.fields().stream()
                        .map(field -> field.type().toString())
                        .collect(Collectors.joining(", ", "(", ")"))
                : "(*) without a schema";
        boolean ambiguous = !best.isEmpty();
        Diagnostic error = Diagnostic.error(
                        name + (ambiguous ? " has several forms that fit " : " cannot take ") + given, null)
                .withLabel(
                        ambiguous
                                ? "cast the untyped argument, as in ("
                                        + castFor(overloads.get(best.get(best.size() - 1)), arguments) + ") field"
                                : fix(name, overloads, arguments));
        for (int i = 0; i < overloads.size(); i++) {
            if (!ambiguous || best.contains(i)) {
                error = error.withNote(FunctionReference.signature(name, overloads.get(i)));
            }
        }
        return error;
    }

    static Diagnostic wrongOptions(String name, Overload overload) {
        return Diagnostic.error(
                overload.options().isEmpty()
                        ? name + " takes no arguments in DEFINE; give them in the call"
                        : "too many arguments in the DEFINE of " + name + FunctionReference.options(overload),
                null);
    }

    private static String castFor(Overload overload, Schema arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            Type wanted = overload.signature().typeAt(i);
            if (arguments.typeAt(i).kind() == Kind.BYTEARRAY && wanted != null && wanted.kind() != Kind.BYTEARRAY) {
                return wanted.kind() == Kind.BAG
                        ? "bag{tuple(double)}"
                        : wanted.kind().toString();
            }
        }
        return "chararray";
    }

    private static String fix(String name, List<Overload> overloads, Schema arguments) {
        if (!arguments.known()) {
            return "name the fields by position, as in " + name + "($0)";
        }
        Signature first = overloads.get(0).signature();
        if (overloads.get(0).traits().contains(Binding.Trait.AGGREGATE)
                || (takesBagOfOneField(first) && first.parameters().size() == 1)) {
            return arguments.size() > 1 ? oneBagFix(name, arguments) : bagFix(name, arguments.typeAt(0), "");
        }
        Signature nearest = null;
        for (Overload overload : overloads) {
            if (overload.signature().accepts(arguments.size())
                    && (nearest == null || misfit(overload.signature(), arguments) >= misfit(nearest, arguments))) {
                nearest = overload.signature();
            }
        }
        if (nearest == null && name.equals("ROUND") && arguments.size() == 2) {
            return "to keep some digits, write ROUND_TO";
        } else if (nearest == null) {
            return "it has no form with " + arguments.size() + (arguments.size() == 1 ? " argument" : " arguments");
        }
        int wrong = misfit(nearest, arguments);
        if (wrong == 0 && takesBagOfOneField(nearest)) {
            return bagFix(name, arguments.typeAt(0), ", ...");
        }
        Kind wanted = Objects.requireNonNull(nearest.typeAt(wrong)).kind();
        Kind found = arguments.typeAt(wrong).kind();
        String argument = arguments.size() == 1 ? "the argument" : "argument " + (wrong + 1);
        if (found == Kind.CHARARRAY && wanted == Kind.DATETIME) {
            return "read " + argument + " with ToDate first";
        } else if (found == Kind.DATETIME && !wanted.isComplex()) {
            return "convert " + argument + " with ToString or ToMilliSeconds first";
        } else if (found.isComplex() && !wanted.isComplex()) {
            return argument + " is a " + found + "; pick a field, or FLATTEN it first";
        }
        return wanted.isComplex() || wanted == Kind.DATETIME || wanted == Kind.BYTEARRAY
                ? argument + " cannot be of type " + found
                : "cast " + argument + " with (" + wanted + ")";
    }

    private static boolean takesBagOfOneField(Signature signature) {
        return !signature.parameters().isEmpty()
                && signature.typeAt(0) instanceof BagType bag
                && bag.schema().size() == 1;
    }

    /** The first argument that does not fit. */
    private static int misfit(Signature signature, Schema arguments) {
        int position = 0;
        while (position < arguments.size() && Overloads.fits(arguments.typeAt(position), signature.typeAt(position))) {
            position++;
        }
        return position;
    }

    private static String oneBagFix(String name, Schema arguments) {
        for (Field field : arguments.fields()) {
            if (field.type().kind() == Kind.BAG) {
                return hasWritableName(field)
                        ? "it takes one bag, as in " + name + "(" + field.name() + ")"
                        : "it takes one bag, so give it only that";
            }
        }
        return "it takes one bag; for values of one row, write " + name + "(TOBAG(a, b))";
    }

    /** @param rest stands for the arguments after the bag */
    private static String bagFix(String name, Type given, String rest) {
        if (!(given instanceof BagType bag)) {
            return "it folds a bag: GROUP the relation first (GROUP relation ALL for one total), then write " + name
                    + "(relation.field" + rest + ")";
        } else if (bag.schema().size() > 1) {
            Field first = bag.schema().fields().get(0);
            return "pick one field of the bag, as in " + name + "(bag." + (hasWritableName(first) ? first.name() : "$0")
                    + rest + ")";
        }
        return "cast the field to a number in a FOREACH before the GROUP";
    }

    /** Advice on what to write in Pig for a function name from SQL, or null. */
    private static @Nullable String pigWay(String name) {
        return switch (name) {
            case "LENGTH", "LEN", "CHAR_LENGTH", "STRLEN", "CARDINALITY" -> "SIZE(value)";
            case "NVL", "IFNULL", "ISNULL" -> "COALESCE(a, b)";
            case "NULLIF" -> "(a == b ? null : a)";
            case "IF", "IIF" -> "(condition ? a : b)";
            case "SUBSTR", "LEFT", "RIGHT", "MID" -> "SUBSTRING(text, start, end), counting from 0";
            case "INSTR", "LOCATE", "POSITION", "STRPOS", "CHARINDEX" -> "INDEXOF(text, part)";
            case "UCASE", "TOUPPER" -> "UPPER(text)";
            case "LCASE", "TOLOWER" -> "LOWER(text)";
            case "SPLIT", "SPLIT_PART" -> "STRSPLIT(text, pattern)";
            case "REGEXP_REPLACE", "REGEX_REPLACE" -> "REPLACE(text, pattern, replacement)";
            case "REGEXP_LIKE", "RLIKE", "LIKE", "CONTAINS" -> "text MATCHES '.*part.*'";
            case "CONCAT_WS" -> "CONCAT(a, '-', b)";
            case "GROUP_CONCAT", "STRING_AGG", "LISTAGG" -> "BagToString(bag.field, ',')";
            case "FORMAT", "PRINTF", "LPAD", "RPAD" -> "SPRINTF(format, values)";
            case "CAST", "CONVERT" -> "(type) value";
            case "MEAN", "AVERAGE" -> "AVG(bag.field)";
            case "GREATEST" -> "MAX(TOBAG(a, b))";
            case "LEAST" -> "MIN(TOBAG(a, b))";
            case "COUNT_DISTINCT" -> "a nested block: { unique = DISTINCT bag.field; GENERATE COUNT(unique); }";
            case "EXPLODE", "UNNEST" -> "FLATTEN(bag)";
            case "CEILING" -> "CEIL(number)";
            case "LN" -> "LOG(number)";
            case "MOD" -> "a % b";
            case "POWER" -> "POW(base, exponent)";
            case "STD", "STDEV", "STDDEV_SAMP" -> "STDDEV(bag.field)";
            case "VAR", "VAR_SAMP" -> "VARIANCE(bag.field)";
            case "PERCENTILE", "PERCENTILE_CONT", "QUANTILE_CONT" -> "QUANTILE(bag.field, 0.9)";
            case "DAYOFWEEK", "ISODOW", "WEEKDAY" -> "GetDayOfWeek(datetime), which is 1 for Monday";
            case "ROW_NUMBER", "RANK", "DENSE_RANK" -> name + "() OVER (PARTITION BY key ORDER BY field)";
            case "LAG", "LEAD" -> name + "(field) OVER (PARTITION BY key ORDER BY field)";
            case "RAND" -> "RANDOM()";
            case "NOW", "GETDATE", "CURRENT_DATE", "CURRENT_TIMESTAMP" -> "CurrentTime()";
            case "TO_DATE", "DATE", "STR_TO_DATE", "FROM_UNIXTIME" -> "ToDate(text, pattern) or ToDate(milliseconds)";
            case "DATE_FORMAT", "TO_CHAR", "STRFTIME" -> "ToString(datetime, pattern)";
            case "DATEDIFF", "DATE_DIFF" -> "DaysBetween(later, earlier)";
            case "DATE_ADD", "DATEADD" -> "AddDuration(datetime, 'P1D')";
            case "YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND", "WEEK" ->
                "Get" + name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT) + "(datetime)";
            default -> null;
        };
    }

    private static boolean hasWritableName(Field field) {
        return field.name() != null && Keywords.isWritable(field.name());
    }
}
