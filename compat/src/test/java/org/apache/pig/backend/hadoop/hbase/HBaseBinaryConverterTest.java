package org.apache.pig.backend.hadoop.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class HBaseBinaryConverterTest {
    private final HBaseBinaryConverter converter = new HBaseBinaryConverter();

    /** These are the bytes that Apache Pig stores. */
    @Test
    void writesAndReadsAsHBaseDoes() throws IOException {
        assertThat(converter.toBytes(7)).isEqualTo(bytes("00000007"));
        assertThat(converter.toBytes(8L)).isEqualTo(bytes("0000000000000008"));
        assertThat(converter.toBytes(1.5f)).isEqualTo(bytes("3FC00000"));
        assertThat(converter.toBytes(2.5)).isEqualTo(bytes("4004000000000000"));
        assertThat(converter.toBytes(true)).isEqualTo(bytes("FF"));
        assertThat(converter.bytesToInteger(converter.toBytes(Integer.MIN_VALUE)))
                .isEqualTo(Integer.MIN_VALUE);
        assertThat(converter.bytesToLong(converter.toBytes(Long.MIN_VALUE))).isEqualTo(Long.MIN_VALUE);
        assertThat(converter.bytesToFloat(bytes("3FC00000"))).isEqualTo(1.5f);
        assertThat(converter.bytesToDouble(bytes("4004000000000000"))).isEqualTo(2.5);
        assertThat(converter.bytesToBoolean(converter.toBytes(false))).isFalse();
        assertThat(converter.bytesToCharArray(converter.toBytes("Béa"))).isEqualTo("Béa");
    }

    @Test
    void anotherWidthGivesTheSameNumberOrNull() throws IOException {
        assertThat(converter.bytesToLong(converter.toBytes(-1))).isEqualTo(-1L);
        assertThat(converter.bytesToInteger(converter.toBytes(-8L))).isEqualTo(-8);
        assertThat(converter.bytesToInteger(bytes("FFFF"))).isEqualTo(65535);
        assertThat(converter.bytesToInteger(converter.toBytes(1L << 31))).isNull();
        assertThat(converter.bytesToLong(new byte[9])).isNull();
        assertThat(converter.bytesToFloat(converter.toBytes(2.5))).isNull();
        assertThat(converter.bytesToBoolean(converter.toBytes(1))).isNull();
    }

    @Test
    void aStoredNullIsNull() throws IOException {
        assertThat(converter.bytesToInteger(new byte[0])).isNull();
        assertThat(converter.bytesToLong(new byte[0])).isNull();
        assertThat(converter.bytesToDouble(new byte[0])).isNull();
        assertThat(converter.bytesToBoolean(new byte[0])).isNull();
    }

    @Test
    void aTypeWithoutABinaryFormIsRefused() {
        assertThatThrownBy(() -> converter.toBytes(BigDecimal.ONE))
                .hasMessageContaining("no binary form for a bigdecimal");
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex);
    }
}
