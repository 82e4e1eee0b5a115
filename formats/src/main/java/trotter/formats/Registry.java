package trotter.formats;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import trotter.formats.avro.AvroStorage;
import trotter.formats.avro.PiggybankAvroStorage;
import trotter.formats.binary.BinStorage;
import trotter.formats.format.Format;
import trotter.formats.format.LoadFormat;
import trotter.formats.format.StoreFormat;
import trotter.formats.orc.OrcStorage;
import trotter.formats.parquet.ParquetFormat;
import trotter.formats.text.CsvExcelStorage;
import trotter.formats.text.CsvLoader;
import trotter.formats.text.JsonLoader;
import trotter.formats.text.JsonStorage;
import trotter.formats.text.PigStorage;
import trotter.formats.text.TextLoader;
import trotter.formats.xml.XmlLoader;
import trotter.language.catalog.FunctionSpec;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;
import trotter.language.source.Suggestions;
import trotter.language.type.Schema;

/** The built-in loaders and storers. Each has a body, as a constructor reference would load every format's classes at start-up. */
enum Registry {
    PIG_STORAGE("PigStorage", Packages.BUILT_IN) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new PigStorage(arguments);
        }
    },
    TEXT_LOADER("TextLoader", Packages.BUILT_IN) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new TextLoader(arguments);
        }
    },
    BIN_STORAGE("BinStorage", Packages.BUILT_IN) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new BinStorage(arguments);
        }
    },
    JSON_LOADER("JsonLoader", Packages.BUILT_IN) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new JsonLoader(arguments, schemaParser);
        }
    },
    JSON_STORAGE("JsonStorage", Packages.BUILT_IN) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new JsonStorage(arguments);
        }
    },
    AVRO_STORAGE("AvroStorage", Packages.BUILT_IN) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new AvroStorage(arguments);
        }
    },
    PARQUET_LOADER("ParquetLoader", Packages.BUILT_IN, "parquet.pig", "org.apache.parquet.pig") {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new ParquetFormat(arguments, schemaParser);
        }
    },
    PARQUET_STORER("ParquetStorer", Packages.BUILT_IN, "parquet.pig", "org.apache.parquet.pig") {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new ParquetFormat(arguments, schemaParser);
        }
    },
    ORC_STORAGE("OrcStorage", Packages.BUILT_IN) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new OrcStorage(arguments);
        }
    },
    CSV_LOADER("CSVLoader", Packages.PIGGYBANK) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new CsvLoader(arguments);
        }
    },
    CSV_EXCEL_STORAGE("CSVExcelStorage", Packages.PIGGYBANK) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new CsvExcelStorage(arguments);
        }
    },
    XML_LOADER("XMLLoader", Packages.PIGGYBANK) {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new XmlLoader(arguments);
        }
    },
    /** Only its full name finds it, since the other AvroStorage comes first. */
    PIGGYBANK_AVRO_STORAGE("AvroStorage", Packages.PIGGYBANK + ".avro") {
        @Override
        Format create(List<String> arguments, Function<String, Schema> schemaParser) {
            return new PiggybankAvroStorage(arguments);
        }
    };

    private static final List<String> UNSUPPORTED =
            List.of("TrevniStorage", "HCatLoader", "HCatStorer", "HBaseStorage");

    private final String shortName;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives a list that cannot change.
    private final List<String> packages;

    Registry(String shortName, String... packages) {
        this.shortName = shortName;
        this.packages = List.of(packages);
    }

    abstract Format create(List<String> arguments, Function<String, Schema> schemaParser);

    static List<String> names() {
        return Arrays.stream(values())
                .map(format -> format.shortName)
                .distinct()
                .toList();
    }

    static @Nullable Registry find(String name) {
        int dot = name.lastIndexOf('.');
        for (Registry entry : values()) {
            if (entry.shortName.equals(name.substring(dot + 1))
                    && (dot < 0 || entry.packages.contains(name.substring(0, dot)))) {
                return entry;
            }
        }
        return null;
    }

    /** XMLLoader's full name needs Piggybank's jar, as in Apache Pig, although the built-in loader then runs. */
    static void requireJar(String name, Supplier<@Nullable UserFormats> userFormats) {
        if (find(name) != XML_LOADER || name.equals(XML_LOADER.shortName)) {
            return;
        }
        UserFormats registered = userFormats.get();
        if (registered == null || !registered.has(name)) {
            throw Diagnostic.error("cannot find the class '" + name + "'", null)
                    .because(Diagnostic.Cause.UNKNOWN_NAME)
                    .withLabel("write XMLLoader, which is built in")
                    .withNote("for the full name, REGISTER piggybank.jar before this line")
                    .exception();
        }
    }

    static LoadFormat loader(FunctionSpec spec, Function<String, Schema> schemaParser) {
        Registry entry = require(spec.name(), "loader");
        if (entry.create(spec.arguments(), schemaParser) instanceof LoadFormat loader) {
            return loader;
        }
        throw entry.oneWay("stores", "LOAD");
    }

    static StoreFormat storer(FunctionSpec spec, Function<String, Schema> schemaParser) {
        Registry entry = require(spec.name(), "storer");
        if (entry.create(spec.arguments(), schemaParser) instanceof StoreFormat storer) {
            return storer;
        }
        throw entry.oneWay("loads", "STORE");
    }

    private ScriptException oneWay(String does, String statement) {
        String family = shortName.substring(0, 3);
        String partner = PIG_STORAGE.shortName;
        for (Registry other : values()) {
            partner = other != this && other.shortName.startsWith(family) ? other.shortName : partner;
        }
        return Diagnostic.error(shortName + " only " + does, null)
                .withLabel(statement + " with " + partner)
                .exception();
    }

    /** Whether a name is a slip for a built-in one, or one of Apache Pig's that is left out. */
    static boolean hasAdvice(String name) {
        String written = withoutPackage(name);
        return UNSUPPORTED.contains(written)
                || ((written.equals(name) || name.startsWith("org.apache.pig."))
                        && (names().contains(written)
                                || Suggestions.nearest(written, names()).isPresent()));
    }

    static @Nullable Diagnostic refusal(String name) {
        String written = withoutPackage(name);
        return !UNSUPPORTED.contains(written)
                ? null
                : Diagnostic.unsupported(
                                written + (written.startsWith("HCat") ? " (HCatalog)" : "") + " is not supported", null)
                        .withNote("exchange the data as files: delimited text, CSV, JSON, Avro, Parquet or ORC");
    }

    private static Registry require(String name, String role) {
        Registry entry = find(name);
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
                .withLabel(
                        names.contains(written)
                                ? "did you mean '" + written + "'?"
                                : Suggestions.didYouMean(written, names))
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
