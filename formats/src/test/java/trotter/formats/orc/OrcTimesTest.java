package trotter.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static trotter.formats.Folder.using;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.joda.time.DateTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import trotter.formats.Folder;
import trotter.language.expression.Column;
import trotter.language.expression.Comparison;
import trotter.language.expression.Constant;
import trotter.language.type.Schema;
import trotter.language.type.SimpleType;
import trotter.language.value.Timestamp;
import trotter.language.value.Tuple;

/** Timestamps pass between zones, versions and programs. The samples were written in New York. */
@Isolated
class OrcTimesTest {
    /** The second and third show the same time in New York. */
    private static final List<Tuple> MOMENTS = Stream.of(
                    "2024-07-01T16:00:00.123Z",
                    "2024-11-03T05:30:00Z",
                    "2024-11-03T06:30:00Z",
                    "1969-12-31T23:59:59.5Z",
                    "1969-12-31T23:59:58.5Z",
                    "1969-12-31T23:59:59.5Z",
                    "1970-01-01T05:00:00.5Z",
                    "1500-03-01T16:56:02Z",
                    "1850-01-01T16:56:02Z",
                    "10000-01-01T04:00:00Z")
            .map(time -> Tuple.of(Timestamp.of(DateTime.parse(time))))
            .toList();

    private final TimeZone machineZone = TimeZone.getDefault();

    @TempDir
    Path root;

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(machineZone);
    }

    private Folder in(String zone) {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        return new Folder(root).set("pig.datetime.default.tz", zone);
    }

    private Folder withSample(String name, String zone) throws IOException {
        try (InputStream sample = getClass().getResourceAsStream(name)) {
            return in(zone).write("in", sample.readAllBytes());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/New_York", "Asia/Kolkata", "Australia/Sydney"})
    void theLibrarysReaderGetsTheStoredMoments(String zone) throws IOException {
        in(zone).store("out", using("OrcStorage"), Folder.schema("t:datetime"), MOMENTS);
        try (Reader reader = OrcFile.createReader(
                        new org.apache.hadoop.fs.Path(
                                root.resolve("out/part-m-00000").toUri()),
                        OrcFile.readerOptions(new Configuration()).convertToProlepticGregorian(true));
                RecordReader rows = reader.rows()) {
            // Spark and Hive 3 lack ORC's other type of timestamp.
            assertThat(reader.getSchema()).hasToString("struct<t:timestamp>");
            VectorizedRowBatch batch = reader.getSchema().createRowBatch();
            rows.nextBatch(batch);
            assertThat(Arrays.stream(((TimestampColumnVector) batch.cols[0]).time, 0, batch.size)
                            .mapToObj(millis -> Tuple.of(Timestamp.of(new DateTime(millis)))))
                    .isEqualTo(MOMENTS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/New_York", "Australia/Sydney"})
    void ourFilesOfEveryVersionKeepTheirMomentsInAnyZone(String zone) throws IOException {
        assertThat(withSample("format-version-1.orc", zone).load("in", using("OrcStorage"), Schema.UNKNOWN))
                .isEqualTo(MOMENTS);
        in(zone).store("out", using("OrcStorage"), Folder.schema("t:datetime"), MOMENTS);
        assertThat(in("Asia/Tokyo").load("out", using("OrcStorage"), Schema.UNKNOWN))
                .isEqualTo(MOMENTS);
    }

    @Test
    void sparksJulianDaysAndRepeatedHourAreRead() throws IOException {
        assertThat(withSample("from-spark.orc", "America/New_York").dump("in", using("OrcStorage"), ""))
                .contains(
                        "(-0044-03-15T00:00:00.000-04:56:02,-0044-03-15T12:00:00.000-04:56:02,-0044-03-15T12:00:00.000-04:56:02)",
                        "(2024-11-03T00:00:00.000-04:00,2024-11-03T01:30:00.000-04:00,2024-11-03T01:30:00.000-04:00)",
                        "(2024-11-03T00:00:00.000-04:00,2024-11-03T01:30:00.000-05:00,2024-11-03T01:30:00.000-04:00)");
        Folder elsewhere = in("UTC")
                .hinting(new Comparison(
                        Comparison.Operator.EQUAL,
                        new Column(0, SimpleType.DATETIME),
                        new Constant(Timestamp.of(DateTime.parse("1500-03-01T00:00Z")), SimpleType.DATETIME)));
        assertThat(elsewhere.dump("in", using("OrcStorage"), ""))
                .contains("(1500-03-01T00:00:00.000Z,1500-03-01T00:10:00.500Z,1500-03-01T00:10:00.500Z)");
    }
}
