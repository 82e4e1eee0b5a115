package trotter.formats.orc.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import java.util.List;
import org.apache.orc.OrcFile.WriterVersion;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcUtils;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import trotter.formats.typed.StatisticsFilter;

/** Only what a writer has said, and can be trusted on, rules rows out. */
class OrcStatisticsTest {
    private static final String WHOLE = "number_of_values: 10 int_statistics { minimum: 1 maximum: 2 }";

    private static StatisticsFilter.Range range(String type, String statistics, WriterVersion version)
            throws Exception {
        List<ProtoMessage> types = OrcUtils.getOrcTypes(TypeDescription.fromString(type)).stream()
                .map(stored -> new ProtoMessage(stored.toByteArray()))
                .toList();
        byte[] stored =
                TextFormat.parse(statistics, OrcProto.ColumnStatistics.class).toByteArray();
        return OrcStatistics.range(OrcType.root(types, false), new ProtoMessage(stored), 10, version.getId());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int | ''
            int | has_null: true
            int | number_of_values: 0 has_null: true
            int | number_of_values: 9 has_null: false
            int | number_of_values: 9 int_statistics { sum: 5 }
            int | number_of_values: 9 int_statistics { minimum: 5 }
            double | number_of_values: 9 double_statistics { minimum: 1 maximum: 2 }
            double | number_of_values: 9 double_statistics { minimum: 1 maximum: 2 sum: nan }
            string | number_of_values: 9 string_statistics { lower_bound: "a" upper_bound: "b" }
            string | number_of_values: 9 string_statistics { minimum: "a" maximum: "b\\303" }
            char(3) | number_of_values: 9 string_statistics { minimum: "a  " maximum: "b  " }
            decimal(9,2) | number_of_values: 9 decimal_statistics { }
            date | number_of_values: 10 date_statistics { minimum: 0 maximum: 2147483647 }
            date | number_of_values: 9 date_statistics { minimum: -719164 maximum: -719164 }
            timestamp | number_of_values: 9 timestamp_statistics { minimum: 0 maximum: 1 }
            """)
    void partialStatisticsRuleNothingOut(String type, String statistics) throws Exception {
        assertThat(range(type, statistics, WriterVersion.ORC_14)).isEqualTo(StatisticsFilter.Range.UNKNOWN);
    }

    @Test
    void wholeStatisticsCountUnlessTheWriterIsTheFirst() throws Exception {
        assertThat(range("int", WHOLE, WriterVersion.ORC_14))
                .isEqualTo(new StatisticsFilter.Range(1L, 2L, false, true));
        assertThat(range("int", WHOLE, WriterVersion.ORIGINAL)).isEqualTo(StatisticsFilter.Range.UNKNOWN);
    }
}
