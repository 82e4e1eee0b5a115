package org.apache.pig.backend.hadoop.hbase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegionSplitTest {
    /** A split is written START..STOP, with a tilde for a zero byte. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''                  | ''  | ''  | ..
        ''                  | 3   | 7   | 3..7
        -gt 3 -lte 5        | 3   | 7   | 3~..5~
        -gte 1 -lt 9        | 3   | 7   | 3..7
        -gt 1 -gte 4 -lt 6 -lte 5 | '' | '' | 4..5~
        -lt 3               | 3   | 7   | none
        -lte 3              | 3   | 7   | 3..3~
        -gte 7              | 3   | 7   | none
        -gte \\xFF          | 7   | ''  | ÿ..
        -gt 7 -lt 2         | ''  | ''  | none
        """)
    void aSplitHasTheKeysOfItsRegionThatMeetTheBounds(String bounds, String from, String to, String expected) {
        HBaseOptions options = new HBaseOptions(bounds);
        RegionSplit keys =
                RegionSplit.between(options.key("-gt"), options.key("-gte"), options.key("-lt"), options.key("-lte"));
        RegionSplit split = keys == null ? null : keys.within(from.getBytes(ISO_8859_1), to.getBytes(ISO_8859_1));
        assertThat(split == null ? "none" : text(split.start()) + ".." + text(split.stop()))
                .isEqualTo(expected);
    }

    private static String text(byte[] key) {
        return new String(key, ISO_8859_1).replace('\0', '~');
    }
}
