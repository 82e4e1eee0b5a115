package trotter.formats.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.joda.time.DateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;
import trotter.language.plan.RequiredColumns;
import trotter.language.type.Field;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

class AvroStorageTest {
    @TempDir
    Path root;

    private static String record(String fields) {
        return ("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"');
    }

    @Test
    void aGivenSchemaKeepsLogicalTypesAndUnions() {
        Folder folder = new Folder(root)
                .write(
                        "r.avsc",
                        record(
                                "{'name':'at','type':{'type':'long','logicalType':'timestamp-micros'}},{'name':'day','type':{'type':'int','logicalType':'date'}},"
                                        + "{'name':'price','type':{'type':'fixed','name':'F','size':8,'logicalType':'decimal','precision':9,'scale':2}},{'name':'any','type':['null','int','string']},{'name':'wide','type':['int','long']}"));
        Timestamp time =
                Timestamp.of(DateTime.parse("2024-03-05T07:08:09.123Z")).withMicros(456);
        folder.store(
                "a",
                using("AvroStorage", "", "-f r.avsc"),
                Folder.schema("a:datetime, b:datetime, c:bigdecimal, d, e:int"),
                List.of(
                        Tuple.of(time, time, new BigDecimal("-1.5"), 7, 1),
                        Tuple.of(time, time, BigDecimal.ONE, "x", 2)));
        assertThat(folder.describe("a", using("AvroStorage"), Schema.UNKNOWN))
                .hasToString("{at: datetime,day: datetime,price: bigdecimal,any: bytearray,wide: long}");
        assertThat(folder.dump("a", using("AvroStorage"), ""))
                .containsExactly(
                        "(2024-03-05T07:08:09.123456Z,2024-03-05T00:00:00.000Z,-1.50,7,1)",
                        "(2024-03-05T07:08:09.123456Z,2024-03-05T00:00:00.000Z,1.00,x,2)");
    }

    @Test
    void aSchemaOnLoadIsResolvedByAvrosRules() {
        Folder folder = new Folder(root);
        folder.store(
                "a",
                using("AvroStorage", "R"),
                Folder.schema("id:int, skipped:chararray, old:chararray"),
                List.of(Tuple.of(1, "s", "Ada"), Tuple.of(null, null, null)));
        String schema = record(
                "{'name':'name','aliases':['old'],'type':['null','string']},{'name':'added','type':'int','default':9},{'name':'id','type':['null','long']}");
        assertThat(folder.dump("a", using("AvroStorage", schema), "")).containsExactly("(Ada,9,1)", "(,9,)");
        assertThat(folder.needing(RequiredColumns.ofField(2, RequiredColumns.WHOLE))
                        .dump("a", using("AvroStorage", schema), ""))
                .containsExactly("(,,1)", "(,,)");
        assertThat(folder.dump(
                        "a", using("AvroStorage", "", "-examplefile file://" + root + "/a/part-m-00000.avro"), ""))
                .containsExactly("(,,Ada)", "(,,)");
        assertThat(Folder.failure(() -> folder.needing(RequiredColumns.WHOLE)
                        .dump("a", using("AvroStorage", record("{'name':'absent','type':'int'}")), "")))
                .contains("given Avro schema", "absent");
    }

    @Test
    void aRecordThatContainsItselfNeedsTheOption() {
        Folder folder = new Folder(root);
        String schema = record("{'name':'n','type':'int'},{'name':'next','type':['null','R']}");
        folder.store(
                "a",
                using("AvroStorage", schema, "-r"),
                Folder.schema("n:int, next:tuple"),
                List.of(Tuple.of(1, Tuple.of(2, null))));
        assertThat(Folder.failure(() -> folder.dump("a", using("AvroStorage"), "")))
                .contains("-allowrecursive");
        assertThat(folder.dump("a", using("AvroStorage", "", "-allowrecursive"), ""))
                .containsExactly("(1,(2,))");
    }

    @Test
    void errorsNameTheFix() {
        Folder folder = new Folder(root);
        List<Tuple> nulls = List.of(Tuple.of((Object) null));
        Schema joined = Schema.of(List.of(new Field("a::n", SimpleType.INT)));
        assertThat(Folder.failure(() -> folder.store("a", using("AvroStorage"), joined, nulls)))
                .contains("-doublecolons");
        assertThat(Folder.failure(() -> folder.store("a", using("AvroStorage", "", "-doublecolon"), joined, nulls)))
                .contains("did you mean '-doublecolons'");
        assertThat(Folder.failure(() ->
                        folder.store("a", using("AvroStorage", record("{'name':'n','type':'int'}")), joined, nulls)))
                .contains("null does not fit the Avro field 'n'");
        assertThat(Folder.failure(() -> folder.store("a", using("AvroStorage", "{oops"), joined, nulls)))
                .contains("not a valid Avro schema");
    }
}
