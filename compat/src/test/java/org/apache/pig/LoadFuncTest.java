package org.apache.pig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.util.HexFormat;
import org.apache.hadoop.fs.Path;
import org.apache.pig.backend.hadoop.DateTimeWritable;
import org.apache.pig.data.DataType;
import org.junit.jupiter.api.Test;

/** The expected values are Apache Pig's. */
class LoadFuncTest {
    @Test
    void resolvesEachItemOfALocation() throws Exception {
        Path folder = new Path("file:/w/d");
        assertThat(LoadFunc.getAbsolutePath("a, b/{c,d}/", folder)).isEqualTo("file:///w/d/a,file:///w/d/b/{c,d}");
        assertThat(LoadFunc.getAbsolutePath("../x%20y?b#c", folder)).isEqualTo("file:///w/x%20y?b#c");
        assertThat(LoadFunc.getAbsolutePath("/a//b/,s3://b/k/,hbase://t", folder))
                .isEqualTo("/a//b,s3://b/k,hbase://t");
        assertThat(LoadFunc.getAbsolutePath("a", new Path("hdfs://h:1/w"))).isEqualTo("hdfs://h:1/w/a");
    }

    @Test
    void conditionsPrintAsLoadersExpect() {
        Expression missing = new Expression.UnaryExpression(
                new Expression.Column("b", DataType.CHARARRAY), Expression.OpType.OP_NULL);
        Expression equal = new Expression.BinaryExpression(
                new Expression.Column("a", DataType.CHARARRAY), new Expression.Const("x"), Expression.OpType.OP_EQ);
        assertThat(new Expression.BinaryExpression(
                        equal,
                        new Expression.UnaryExpression(missing, Expression.OpType.OP_NOT),
                        Expression.OpType.OP_AND))
                .hasToString("((a == 'x') and ((b is null) not))");
    }

    @Test
    void readsADatetimeThatApachePigWrote() throws Exception {
        DateTimeWritable time = new DateTimeWritable();
        time.readFields(new DataInputStream(
                new ByteArrayInputStream(HexFormat.of().parseHex("00000000000003e80036ee80000001cb"))));
        assertThat(time.get().toString()).isEqualTo("1970-01-01T01:00:01.000+01:00");
    }
}
