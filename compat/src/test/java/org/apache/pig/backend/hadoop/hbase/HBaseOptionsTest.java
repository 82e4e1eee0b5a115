package org.apache.pig.backend.hadoop.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HBaseOptionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        -loadKey                  | true
        -loadKey true             | true
        --loadKey=TRUE            | true
        -loadKey -gt 1            | true
        -gt -5  -loadKey          | true
        -loadKey false            | false
        -loadKey false -loadKey   | false
        ''                        | false
        """)
    void aSwitchMayHaveAValue(String options, boolean on) {
        assertThat(new HBaseOptions(options).isOn("-loadKey")).isEqualTo(on);
    }

    @Test
    void aKeyIsTextWithEscapedBytes() {
        HBaseOptions options = new HBaseOptions("-gt \\x00a\\\\xfF -gte=a=\\t -lt é -lte \"-5\"");
        assertThat(options.key("-gt")).containsExactly(0, 'a', 0xFF);
        assertThat(options.key("-gte")).containsExactly('a', '=', '\\', 't');
        assertThat(options.key("-lt")).containsExactly(0xC3, 0xA9);
        assertThat(options.key("-lte")).containsExactly('-', '5');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        -loadkey             | no option '-loadkey'
        -gt 2024-01-01 10:00 | no option '10:00'
        -gt                  | -gt needs a value
        -gt -lt 5            | -gt needs a value
        -lt=                 | -lt needs a value
        -loadKey yes         | true or false, not 'yes'
        -limit ten           | a whole number, not 'ten'
        -minTimestamp -1     | milliseconds since 1970
        -minTimestamp 5 -maxTimestamp 2 | not after -maxTimestamp
        -regex (             | a regular expression
        """)
    void aMistakeIsNamed(String options, String message) {
        assertThatThrownBy(() -> new HBaseOptions(options)).hasMessageContaining(message);
    }

    @Test
    void columnsAreSplitAtTheDelimiterAndAtSpaces() {
        assertThat(new HBaseOptions("").columns(" a:b, a:c\n  d:,,e ")).containsExactly("a:b", "a:c", "d:", "e");
        assertThat(new HBaseOptions("-delim |").columns("a:b,c|a:d a:e")).containsExactly("a:b,c", "a:d", "a:e");
        assertThat(new HBaseOptions("-delim \\| -ignoreWhitespace false").columns("a:b c|a:d"))
                .containsExactly("a:b c", "a:d");
    }

    @ParameterizedTest
    @CsvSource({
        "a:b,b,false",
        "a:b:c,b:c,false",
        "a:*b,*b,false",
        "a,'',true",
        "a:,'',true",
        "a:*,'',true",
        "a:b*,b,true"
    })
    void aColumnIsOneCellOrAMap(String written, String name, boolean isMap) {
        assertThat(HBaseColumn.parse(written)).isEqualTo(new HBaseColumn("a", name, isMap));
    }

    @ParameterizedTest
    @CsvSource({
        "a:b,a:b,true",
        "a:b,a:bc,false",
        "a:b*,a:bc,true",
        "a:bc*,a:b,false",
        "a:bc*,a:b*,true",
        "a:b,a:,true",
        "a:,b:,false"
    })
    void columnsOverlapIfTheyCanShareACell(String one, String other, boolean overlap) {
        assertThat(HBaseColumn.parse(one).overlaps(HBaseColumn.parse(other))).isEqualTo(overlap);
        assertThat(HBaseColumn.parse(other).overlaps(HBaseColumn.parse(one))).isEqualTo(overlap);
    }
}
