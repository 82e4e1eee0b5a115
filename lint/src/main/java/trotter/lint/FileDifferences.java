package trotter.lint;

import static trotter.lint.Difference.changes;
import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;
import static trotter.lint.Difference.stops;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import trotter.formats.format.CommonOptions;
import trotter.language.plan.Query;
import trotter.language.setting.Setting;
import trotter.language.source.Span;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.syntax.Term;
import trotter.language.type.Field;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.lint.CheckedStatement.Transfer;

/** Differences in LOAD and STORE. */
final class FileDifferences {
    private static final String EXEC = "write exec; before this LOAD";

    private FileDifferences() {}

    static List<Difference> all() {
        return List.of(
                stops(
                        "batches/two-stores-to-one-place-cancel-the-batch",
                        "an earlier STORE of this batch writes to the same place; Apache Pig keeps one of the two results",
                        "store them apart, or UNION them first",
                        on(Statement.Store.class),
                        checked -> checked.stores(store -> store.isBuiltIn()
                                && checked.pending()
                                        .anyMatch(other -> other.path().equals(store.path())))),
                extension(
                        "safety/overwriting-the-input-works",
                        "Apache Pig deletes this input before it reads it",
                        "store elsewhere, and then mv",
                        on(Statement.Store.class),
                        checked -> checked.stores(
                                store -> store.isBuiltIn() && store.has("-overwrite") && isInput(store, checked))),
                extension(
                        "partitions/partition-by-writes-folders-that-load-back",
                        "Apache Pig has no PARTITION BY in a STORE",
                        "SPLIT the rows, and STORE each part into its folder",
                        on(Statement.Store.class),
                        checked -> checked.syntax(Statement.Store.class)
                                .flatMap(store -> store.partitionBy().stream().limit(1))
                                .map(Term::span)),
                extension(
                        "handing-over/every-storer-overwrites-and-writes-one-file",
                        "Apache Pig does not have this option",
                        "leave it out; rmf replaces -overwrite, and fs -getmerge makes one file",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> checked.transfers()
                                .filter(FileDifferences::hasAddedOption)
                                .map(CheckedStatement.Transfer::span)),
                extension(
                        "handing-over/a-dash-is-standard-output",
                        "Apache Pig takes '-' for a file's name, and not for standard input or output",
                        "name a file",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> checked.transfers()
                                .filter(transfer -> transfer.isBuiltIn()
                                        && transfer.span().text().equals("'-'"))
                                .map(CheckedStatement.Transfer::span)),
                changes(
                        "custom-loaders/overwriting-storer-may-not-remove-its-own-input",
                        "a storer may not overwrite the input of its job; Apache Pig removes the input",
                        "if this storer overwrites, store elsewhere, and then mv",
                        on(Statement.Store.class),
                        checked -> checked.stores(
                                store -> !store.isBuiltIn() && !store.uses("HBaseStorage") && isInput(store, checked))),
                extension(
                        "batches/a-load-of-parts-waits-for-their-store",
                        "Apache Pig does not wait for the STORE that writes these files",
                        EXEC,
                        on(Operation.Load.class),
                        checked -> checked.loads(
                                load -> checked.pending().anyMatch(store -> load.isIn(store) && !store.isIn(load))
                                        && checked.storeFollows())),
                extension(
                        "everyday/a-loader-that-needs-its-input-runs-the-pending-store",
                        "Apache Pig looks for this input's schema before its STORE has run",
                        EXEC,
                        on(Operation.Load.class),
                        checked -> checked.loads(load -> load.uses("JsonLoader")
                                && load.format().arguments().isEmpty()
                                && checked.pending().anyMatch(load::isIn))),
                changes(
                        "everyday/a-load-does-not-take-the-schema-of-replaced-output",
                        "this LOAD gets the schema of the new output; Apache Pig reads the new rows by the old one",
                        EXEC + ", and both agree",
                        on(Operation.Load.class),
                        checked -> checked.loads(load -> checked.pending()
                                .anyMatch(
                                        store -> load.isIn(store) && store.has("-schema") && store.has("-overwrite")))),
                stops(
                        "files-and-output/store-inside-anothers-overwrite-is-refused",
                        "this STORE and another of its batch write inside each other, and the outer one overwrites; in Apache Pig one can remove the other's output",
                        "store them apart, or store the inner one after an exec;",
                        on(Statement.Store.class),
                        checked -> checked.stores(store ->
                                checked.pending().anyMatch(other -> removes(store, other) || removes(other, store)))),
                extension(
                        "first-steps/quoted-csv-needs-no-jar",
                        "Apache Pig needs a jar for this CSV format",
                        "REGISTER piggybank.jar",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> withoutJar(checked, "CSVLoader", "CSVExcelStorage")),
                extension(
                        "only-here/a-csv-loader-needs-no-package",
                        "Apache Pig needs the full name of this CSV format",
                        "put org.apache.pig.piggybank.storage. before it",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> checked.transfers()
                                .filter(transfer -> transfer.format().name().matches("CSVLoader|CSVExcelStorage")
                                        && checked.settings()
                                                .text(Setting.FUNCTION_PACKAGES)
                                                .isEmpty())
                                .map(Transfer::span)),
                extension(
                        "avro/piggybanks-avrostorage-needs-no-jar",
                        "Apache Pig needs a jar for Piggybank's AvroStorage",
                        "REGISTER piggybank.jar",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> withoutJar(checked, "piggybank.storage.avro.AvroStorage")),
                extension(
                        "csv-inferred/csv-names-and-types-its-fields",
                        "Apache Pig has no Csv",
                        "use Piggybank's CSVExcelStorage, and name the fields with AS",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> withoutJar(checked, "Csv")),
                extension(
                        "typed-files/parquet-and-orc-need-no-jar",
                        "Apache Pig needs jars for Parquet and ORC",
                        "REGISTER them, or keep them on its class path",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> withoutJar(checked, "ParquetLoader", "ParquetStorer", "OrcStorage")),
                changes(
                        "csv/excel-windows-line-end-after-a-null-last-field",
                        "every row ends in CR LF; Apache Pig writes LF after a null last field",
                        "compare the files with pig -diff -format csv",
                        on(Statement.Store.class),
                        checked -> checked.stores(store -> store.uses("CSVExcelStorage") && store.has("WINDOWS"))),
                changes(
                        "text-files/any-compression-extension-on-the-output-compresses",
                        "this name compresses the output; Apache Pig writes plain parts",
                        "drop the extension if what reads them needs plain text",
                        on(Statement.Store.class),
                        checked -> checked.stores(store ->
                                store.uses("PigStorage") && store.path().matches(".*\\.(deflate|zst|snappy|lz4)"))),
                extension(
                        "typed-files/avro-stores-big-numbers-untyped-maps-and-nameless-fields",
                        "Apache Pig's AvroStorage refuses big numbers and nameless fields",
                        "cast and name them",
                        on(Statement.Store.class),
                        checked -> checked.ifAny(avroFields(checked)
                                .filter(field -> field.name() == null
                                        || field.type().kind() == Kind.BIGINTEGER
                                        || field.type().kind() == Kind.BIGDECIMAL))),
                extension(
                        "field-reports/avro-store-of-two-nested-bags-with-one-name",
                        "Apache Pig's AvroStorage refuses two nested bags of one name",
                        "rename one",
                        on(Statement.Store.class),
                        checked -> checked.ifAny(avroFields(checked)
                                .filter(field -> field.type().kind() == Kind.BAG)
                                .collect(Collectors.groupingBy(field -> String.valueOf(field.name())))
                                .values()
                                .stream()
                                .filter(bags -> bags.size() > 1))));
    }

    private static boolean removes(Transfer outer, Transfer inner) {
        return inner.isIn(outer) && !outer.isIn(inner) && outer.has("-overwrite true");
    }

    private static boolean hasAddedOption(CheckedStatement.Transfer transfer) {
        CommonOptions options = CommonOptions.of(transfer.format().arguments());
        return transfer.isBuiltIn()
                && (options.single()
                        || options.partitions() != null
                        || (options.overwrites() && !transfer.uses("PigStorage")));
    }

    private static boolean isInput(Transfer store, CheckedStatement checked) {
        return new Query(checked.sinks())
                .loads().stream()
                        .anyMatch(
                                load -> checked.path(load.location().written()).equals(store.path()));
    }

    /** Only the first use is reported, and only in a script that registers nothing. */
    private static Stream<Span> withoutJar(CheckedStatement checked, String... names) {
        Predicate<Transfer> named = transfer -> Stream.of(names).anyMatch(transfer::uses);
        return checked.transfers()
                .filter(named)
                .filter(transfer -> checked.earlier()
                        .noneMatch(earlier -> earlier.statement() instanceof Statement.Register
                                || earlier.transfers().anyMatch(named)))
                .map(Transfer::span);
    }

    /** The fields, at any depth, from which a STORE has to derive an Avro schema. */
    private static Stream<Field> avroFields(CheckedStatement checked) {
        boolean derives = checked.stores()
                .anyMatch(store -> store.uses("AvroStorage")
                        && !store.format().name().contains(".piggybank.")
                        && !store.has("{")
                        && !store.has("file"));
        return derives ? checked.input().stream().flatMap(input -> fields(input.schema())) : Stream.empty();
    }

    /** The fields at any depth. */
    private static Stream<Field> fields(Schema schema) {
        return schema.fields().stream()
                .flatMap(field -> Stream.concat(
                        Stream.of(field),
                        field.type() instanceof MapType
                                ? Stream.empty()
                                : fields(field.type().inner())));
    }
}
