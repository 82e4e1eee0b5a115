package trotter.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import trotter.formats.Folder;
import trotter.language.type.Schema;

/** Files as Apache Pig, Hive and Avro's bridge lay them out, in pages that are smaller than a batch. */
class OlderLayoutsTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void areRead(WriterVersion version) throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("""
   message m {
     required int96 at; optional boolean late; repeated int32 bare;
     optional group pig (LIST) { repeated group t { optional binary s (UTF8); } }
     optional group avro (LIST) { repeated int64 array; }
     optional group hive (MAP) { repeated group map (MAP_KEY_VALUE) { required binary key (UTF8); optional int32 value; } }
   }""");
        List<String> expected = new ArrayList<>();
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(root.resolve("in")))
                .withType(type)
                .withWriterVersion(version)
                .withPageRowCountLimit(7)
                .withDictionaryPageSize(64)
                .build()) {
            for (int n = 0; n < 100; n++) {
                Group row = new SimpleGroup(type)
                        .append("at", new NanoTime(2_440_589, 1_500_000_000L))
                        .append("bare", n)
                        .append("bare", 1);
                boolean late = n < 10 || n > 20;
                if (late) {
                    row.append("late", true);
                }
                row.addGroup("pig").addGroup("t").append("s", "s" + n);
                row.addGroup("avro").append("array", 5L);
                row.addGroup("hive").addGroup("map").append("key", "k").append("value", n);
                writer.write(row);
                expected.add("(1970-01-02T00:00:01.500Z," + (late ? "true" : "") + ",{(" + n + "),(1)},{(s" + n
                        + ")},{(5)},[k#" + n + "])");
            }
        }
        Folder folder = new Folder(root).set("pig.batch.rows", "30");
        assertThat(folder.describe("in", using("ParquetLoader"), Schema.UNKNOWN))
                .hasToString(
                        "{at: datetime,late: boolean,bare: {(int)},pig: {(s: chararray)},avro: {(long)},hive: map[int]}");
        assertThat(folder.dump("in", using("ParquetLoader"), "")).isEqualTo(expected);
    }
}
