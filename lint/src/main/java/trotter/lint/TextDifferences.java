package trotter.lint;

import static trotter.lint.Difference.changes;
import static trotter.lint.Difference.extension;
import static trotter.lint.Difference.on;

import java.io.File;
import java.util.List;
import trotter.engine.task.Check;
import trotter.formats.schema.SchemaFile;
import trotter.language.plan.Load;
import trotter.language.setting.Setting;
import trotter.language.syntax.Operation;
import trotter.language.syntax.Statement;
import trotter.language.type.Kind;
import trotter.language.type.MapType;
import trotter.language.type.Schema;
import trotter.lint.CheckedStatement.Transfer;

/** Differences in the text formats: delimited text, CSV, JSON and XML. */
final class TextDifferences {
    private TextDifferences() {}

    static List<Difference> all() {
        return List.of(
                extension(
                        "safety/header-option-skips-the-row-and-names-the-fields",
                        "Apache Pig's PigStorage has no -header",
                        "use CSVExcelStorage",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> checked.transfers()
                                .filter(transfer -> transfer.uses("PigStorage") && transfer.has("-header"))
                                .map(Transfer::span)),
                extension(
                        "encodings/each-load-has-its-own-encoding",
                        "Apache Pig's loaders have no -encoding",
                        "convert the file to UTF-8",
                        on(Operation.Load.class),
                        checked -> checked.loads(load -> load.isBuiltIn() && load.has("-encoding"))),
                changes(
                        "delimiters/record-delimiter-with-an-escape",
                        "the escapes in this record delimiter are decoded; Apache Pig takes the backslash as data",
                        "to end records at a backslash, double it",
                        on(Statement.SetProperty.class),
                        checked -> ScriptDifferences.sets(checked, Setting.RECORD_DELIMITER, ".*\\\\.*")),
                changes(
                        "delimiters/non-ascii-delimiter-in-a-utf8-file",
                        "this delimiter is a whole character of UTF-8; Apache Pig uses one byte of it",
                        "for one byte, write it as '\\\\xFE'",
                        on(Operation.Load.class, Statement.Store.class),
                        checked -> checked.transfers()
                                .filter(transfer -> transfer.uses("PigStorage") || transfer.uses("CSVExcelStorage"))
                                .filter(transfer -> transfer.format().arguments().stream()
                                        .limit(1)
                                        .anyMatch(delimiter -> delimiter.chars().anyMatch(next -> next > 0x7F)))
                                .map(Transfer::span)),
                changes(
                        "switching/a-script-puts-the-delimiter-into-a-value",
                        "the script puts the delimiter or a line end into a value, which stops this STORE; Apache Pig writes it",
                        "choose another delimiter or, if the value is meant to become several columns, SET "
                                + Check.STORE.key() + " 'warn';",
                        on(Statement.Store.class),
                        new MovedColumns()::in),
                changes(
                        "delimiters/tar-gz-is-not-text",
                        "a tar archive stops a LOAD of text; Apache Pig reads its bytes",
                        "unpack it first",
                        on(Operation.Load.class),
                        checked -> checked.loads(load -> (load.uses("PigStorage") || load.uses("TextLoader"))
                                && load.path().matches("(?s).*\\.tar(\\.gz|\\.bz2)?")
                                && Check.ENCODING.stops(checked.settings()))),
                changes(
                        "csv-formulas/csv-for-a-spreadsheet-holds-no-formula",
                        "text that a spreadsheet would take for a formula gets an apostrophe; Apache Pig stores it as it is",
                        "for Apache Pig's bytes: SET " + Setting.ESCAPE_FORMULAS.key() + " false;",
                        on(Statement.Store.class),
                        checked -> checked.stores(store -> store.uses("CSVExcelStorage") && mayStoreFormulas(checked))),
                changes(
                        "json/a-typed-json-map-holds-its-type",
                        "this map's values have their declared type; Apache Pig keeps them as text",
                        "declare it as map[chararray] to keep the text",
                        on(Operation.Load.class),
                        checked -> checked.loads(load -> load.uses("JsonLoader")
                                && checked.plans(Load.class).anyMatch(plan -> hasTypedMap(plan.schema())))),
                extension(
                        "json-as-saved/json-infers-its-schema",
                        "Apache Pig infers no schema for JSON",
                        "name the members in JsonLoader's argument",
                        on(Operation.Load.class),
                        checked -> checked.loads(load -> load.uses("JsonLoader")
                                && load.format().arguments().stream()
                                        .allMatch(argument -> argument.isBlank() || argument.startsWith("-"))
                                && checked.plans(Load.class)
                                        .anyMatch(plan -> !plan.declared()
                                                && plan.schema().known())
                                && !hasStoredSchema(load, checked))),
                extension(
                        "xml/xmlloader-needs-no-jar-under-its-short-name",
                        "Apache Pig needs a jar and the full name for XMLLoader",
                        "REGISTER piggybank.jar, and write org.apache.pig.piggybank.storage.XMLLoader",
                        on(Operation.Load.class),
                        checked -> checked.loads(load -> load.format().name().equals("XMLLoader"))));
    }

    private static boolean mayStoreFormulas(CheckedStatement checked) {
        return checked.settings().flag(Setting.ESCAPE_FORMULAS)
                && checked.input().stream()
                        .anyMatch(input -> !input.schema().known()
                                || input.schema().fields().stream()
                                        .map(field -> field.type().kind())
                                        .anyMatch(kind -> kind == Kind.CHARARRAY || kind == Kind.BYTEARRAY));
    }

    /** Whether the input may have a {@code .pig_schema}. Only a local file or folder is known to have none. */
    private static boolean hasStoredSchema(Transfer load, CheckedStatement checked) {
        File input = new File(load.path());
        return !input.exists()
                || checked.earlier().flatMap(CheckedStatement::stores).anyMatch(load::isIn)
                || new File(input.isDirectory() ? input : input.getParentFile(), SchemaFile.NAME).exists();
    }

    private static boolean hasTypedMap(Schema schema) {
        return schema.fields().stream()
                .anyMatch(field -> field.type() instanceof MapType map
                        ? map.value().kind() != Kind.BYTEARRAY && map.value().kind() != Kind.CHARARRAY
                        : hasTypedMap(field.type().inner()));
    }
}
