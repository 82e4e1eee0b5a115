package trotter.formats;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import trotter.formats.avro.AvroStorage;
import trotter.formats.avro.PiggybankAvroStorage;
import trotter.formats.binary.BinStorage;
import trotter.formats.format.Format;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.StoreFormat;
import trotter.formats.orc.OrcStorage;
import trotter.formats.parquet.ParquetFormat;
import trotter.formats.text.csv.Csv;
import trotter.formats.text.csv.CsvExcelStorage;
import trotter.formats.text.csv.CsvLoader;
import trotter.formats.text.delimited.PigStorage;
import trotter.formats.text.delimited.TextLoader;
import trotter.formats.text.json.JsonLoader;
import trotter.formats.text.json.JsonStorage;
import trotter.formats.xml.XmlLoader;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Suggestions;
import trotter.language.type.Schema;

/** The built-in file formats, by the names that follow USING. */
public enum BuiltinFormat {
    PIG_STORAGE("PigStorage", Packages.BUILT_IN),
    TEXT_LOADER("TextLoader", Packages.BUILT_IN),
    BIN_STORAGE("BinStorage", Packages.BUILT_IN),
    JSON_LOADER("JsonLoader", Packages.BUILT_IN),
    JSON_STORAGE("JsonStorage", Packages.BUILT_IN),
    AVRO_STORAGE("AvroStorage", Packages.BUILT_IN),
    PARQUET_LOADER("ParquetLoader", Packages.BUILT_IN, "parquet.pig", "org.apache.parquet.pig"),
    PARQUET_STORER("ParquetStorer", Packages.BUILT_IN, "parquet.pig", "org.apache.parquet.pig"),
    ORC_STORAGE("OrcStorage", Packages.BUILT_IN),
    /** It has no full name. */
    CSV("Csv"),
    CSV_LOADER("CSVLoader", Packages.PIGGYBANK),
    CSV_EXCEL_STORAGE("CSVExcelStorage", Packages.PIGGYBANK),
    XML_LOADER("XMLLoader", Packages.PIGGYBANK),
    /** Only its full name finds it, since the other AvroStorage comes first. */
    PIGGYBANK_AVRO_STORAGE("AvroStorage", Packages.PIGGYBANK + ".avro");

    private static final List<String> UNSUPPORTED = List.of("TrevniStorage");

    private final String shortName;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives a list that cannot change.
    private final List<String> packages;

    BuiltinFormat(String shortName, String... packages) {
        this.shortName = shortName;
        this.packages = List.of(packages);
    }

    private Format create(List<String> arguments, Function<String, Schema> schemaParser) {
        return switch (this) {
            case PIG_STORAGE -> new PigStorage(arguments);
            case TEXT_LOADER -> new TextLoader(arguments);
            case BIN_STORAGE -> new BinStorage(arguments);
            case JSON_LOADER -> new JsonLoader(arguments, schemaParser);
            case JSON_STORAGE -> new JsonStorage(arguments);
            case AVRO_STORAGE -> new AvroStorage(arguments);
            case PARQUET_LOADER -> new ParquetFormat(arguments, schemaParser);
            case PARQUET_STORER -> new ParquetFormat(arguments, schemaParser);
            case ORC_STORAGE -> new OrcStorage(arguments);
            case CSV -> new Csv(arguments);
            case CSV_LOADER -> new CsvLoader(arguments);
            case CSV_EXCEL_STORAGE -> new CsvExcelStorage(arguments);
            case XML_LOADER -> new XmlLoader(arguments);
            case PIGGYBANK_AVRO_STORAGE -> new PiggybankAvroStorage(arguments);
        };
    }

    /** Whether a short or full name is that of a built-in loader or storer. */
    public static boolean has(String name) {
        return find(name) != null;
    }

    /** Whether Apache Pig has no class of this name, so that a script may mean its own. */
    public static boolean isAddition(String name) {
        return find(name) == CSV;
    }

    /** The short names. */
    public static List<String> names() {
        return Arrays.stream(values())
                .map(format -> format.shortName)
                .distinct()
                .toList();
    }

    private static @Nullable BuiltinFormat find(String name) {
        int dot = name.lastIndexOf('.');
        for (BuiltinFormat entry : values()) {
            if (entry.shortName.equals(name.substring(dot + 1))
                    && (dot < 0 || entry.packages.contains(name.substring(0, dot)))) {
                return entry;
            }
        }
        return null;
    }

    /** XMLLoader's full name needs Piggybank's jar, as in Apache Pig, although the built-in loader then runs. */
    static void requireJar(String name, Predicate<String> isRegistered) {
        if (find(name) == XML_LOADER && !name.equals(XML_LOADER.shortName) && !isRegistered.test(name)) {
            throw Diagnostic.error("cannot find the class '" + name + "'", null)
                    .because(Diagnostic.Cause.UNKNOWN_NAME)
                    .withLabel("write XMLLoader, which is built in")
                    .withNote("for the full name, REGISTER piggybank.jar before this line")
                    .exception();
        }
    }

    static LoadFormat loader(FunctionSpec spec, Function<String, Schema> schemaParser) {
        BuiltinFormat entry = require(spec.name(), "loader");
        if (entry.create(spec.arguments(), schemaParser) instanceof LoadFormat loader) {
            return loader;
        }
        throw entry.oneWay("stores", "LOAD");
    }

    static StoreFormat storer(FunctionSpec spec, Function<String, Schema> schemaParser) {
        BuiltinFormat entry = require(spec.name(), "storer");
        if (entry.create(spec.arguments(), schemaParser) instanceof StoreFormat storer) {
            return storer;
        }
        throw entry.oneWay("loads", "STORE");
    }

    private ScriptException oneWay(String does, String statement) {
        String family = shortName.substring(0, 3);
        String partner = PIG_STORAGE.shortName;
        for (BuiltinFormat other : values()) {
            partner = other != this && other.shortName.startsWith(family) ? other.shortName : partner;
        }
        return Diagnostic.error(shortName + " only " + does, null)
                .withLabel(statement + " with " + partner)
                .exception();
    }

    /** Whether a name is a misspelling of a built-in one, or one of Apache Pig's that is left out. */
    static boolean hasAdvice(String name) {
        String written = withoutPackage(name);
        // HCatLoader is spelt much like TextLoader, but only lacks its jars.
        return UNSUPPORTED.contains(written)
                || ((written.equals(name) || name.startsWith("org.apache.pig."))
                        && !written.startsWith("HCat")
                        && (names().contains(written)
                                || Suggestions.nearest(written, names()).isPresent()));
    }

    /** The error for one of Apache Pig's loaders and storers that is left out; null for any other name. */
    public static @Nullable Diagnostic refusal(String name) {
        String written = withoutPackage(name);
        return !UNSUPPORTED.contains(written)
                ? null
                : Diagnostic.unsupported(written + " is not supported", null)
                        .withNote("exchange the data as files: delimited text, CSV, JSON, Avro, Parquet or ORC");
    }

    private static BuiltinFormat require(String name, String role) {
        BuiltinFormat entry = find(name);
        if (entry != null) {
            return entry;
        }
        String written = withoutPackage(name);
        Diagnostic refusal = refusal(name);
        if (refusal != null) {
            throw refusal.exception();
        }
        List<String> names = names();
        throw Diagnostic.error("no " + role + " named '" + name + "'", null)
                .because(Diagnostic.Cause.UNKNOWN_NAME)
                .withSuggestion(
                        name,
                        names.contains(written)
                                ? written
                                : Suggestions.nearest(written, names).orElse(null))
                .withNote("built in: " + String.join(", ", names))
                .exception();
    }

    private static String withoutPackage(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static final class Packages {
        static final String BUILT_IN = "org.apache.pig.builtin";
        static final String PIGGYBANK = "org.apache.pig.piggybank.storage";
    }
}
