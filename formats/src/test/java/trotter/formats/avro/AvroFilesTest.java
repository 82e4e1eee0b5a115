package trotter.formats.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.failure;
import static trotter.formats.Folder.using;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.formats.Folder;

/** Files that the Avro library wrote. */
class AvroFilesTest {
    private static final String PIGGYBANK = "org.apache.pig.piggybank.storage.avro.AvroStorage";
    private static final String TIMES = "{'name':'d','type':{'type':'int','logicalType':'date'}},"
            + "{'name':'t','type':{'type':'long','logicalType':'timestamp-millis'}}";

    @TempDir
    Path root;

    /** Each record is a block of its own. */
    private static byte[] file(String fields, Map<String, String> metadata, String... records) throws IOException {
        Schema schema = new Schema.Parser()
                .parse(("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"'));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            metadata.forEach(writer::setMeta);
            writer.create(schema, bytes);
            for (String record : records) {
                writer.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, record.replace('\'', '"'))));
                writer.sync();
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void sparksLegacyCalendarIsFollowed() throws IOException {
        String first = "{'d':-719164,'t':-62135769600000}";
        String version = "org.apache.spark.version";
        Folder folder = new Folder(root)
                .write("old/2", file(TIMES, Map.of(version, "2.4.8"), first))
                .write("old/3", file(TIMES, Map.of(version, "3.5.0", "org.apache.spark.legacyDateTime", ""), first))
                .write("new", file(TIMES, Map.of(version, "3.5.0"), first));
        assertThat(folder.dump("old", using("AvroStorage"), ""))
                .hasSize(2)
                .containsOnly("(0001-01-01T00:00:00.000Z,0001-01-01T00:00:00.000Z)");
        assertThat(folder.dump("new", using("AvroStorage"), ""))
                .containsExactly("(0000-12-30T00:00:00.000Z,0000-12-30T00:00:00.000Z)");
    }

    @Test
    void infiniteTimesAreNullAndFarOnesAreKept() throws IOException {
        Folder folder = new Folder(root)
                .write(
                        "in",
                        file(
                                TIMES,
                                Map.of(),
                                "{'d':2147483647,'t':9223372036854775807}",
                                "{'d':-2147483648,'t':-9223372036854775808}",
                                "{'d':2932897,'t':9089380393200000}"));
        assertThat(folder.dump("in", using("AvroStorage"), ""))
                .containsExactly("(,)", "(,)", "(10000-01-01T00:00:00.000Z,290000-12-30T23:00:00.000Z)");
        assertThat(folder.warnings()).contains("infinite");
    }

    @Test
    void piggybankFollowsTheLastSchemasOrderAliasesAndDefaults() throws IOException {
        Folder folder = new Folder(root)
                .write(
                        "in/1",
                        file("{'name':'old','type':'int'},{'name':'s','type':'string'}", Map.of(), "{'old':1,'s':'a'}"))
                .write(
                        "in/2",
                        file(
                                "{'name':'s','type':'string'},{'name':'added','type':'int','default':9},"
                                        + "{'name':'id','aliases':['old'],'type':'long'}",
                                Map.of(),
                                "{'s':'b','added':3,'id':2}"));
        assertThat(folder.dump("in", using(PIGGYBANK), "")).containsExactly("(a,9,1)", "(b,3,2)");
    }

    @Test
    void piggybankSkipsDamageOnlyWhenAsked() throws IOException {
        byte[] whole = file(TIMES, Map.of(), "{'d':1,'t':2}", "{'d':3,'t':4}");
        Folder folder = new Folder(root)
                .write("in/1", Arrays.copyOf(whole, whole.length - 17))
                .write("in/2", whole);
        assertThat(failure(() -> folder.dump("in", using(PIGGYBANK), ""))).contains("cut short");
        assertThat(folder.dump("in", using(PIGGYBANK, "ignore_bad_files"), ""))
                .containsExactly("(1,2)", "(1,2)", "(3,4)");
        assertThat(folder.warnings()).contains("rows are skipped");
    }
}
