import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Stands in for HBase's shell. "create NAMESPACE TABLE..." makes empty tables in a new namespace, and the table people with
 * rows. Each has the families a and b, and three regions. "print NAMESPACE TABLE..." prints the tables' cells.
 */
public final class Tables {
    private static final long SMALL_TIMESTAMPS = 1_000_000;

    /** A row key, a column, a timestamp and a value. */
    private static final String PEOPLE = """
        1 a:name 10 Ann
        1 a:age 10 31
        1 b:tag_x 10 red
        1 b:tag_y 20 blue
        1 b:z 30 last
        2 a:name 20 B\\xC3\\xA9a
        2 a:age 10 40
        2 a:age 30 41
        3 a:age 20 25
        30 a:other 10 unlisted
        30 b:tag_x 10 green
        4 a:name 10\s
        4 a:age 10 old
        5 b:c 10 unlisted
        7 a:name 30 Gus
        7 b:tag_ 30 bare
        8 a:name 10 Hal
        8 a:with:colon 10 colon
        8 a:two\\x20words 10 spaced
        \\xFF\\x01 a:name 10 High
        """;

    public static void main(String[] arguments) throws IOException {
        String namespace = arguments[1];
        try (Connection connection = ConnectionFactory.createConnection()) {
            boolean creates = arguments[0].equals("create");
            if (creates) {
                connection.getAdmin().createNamespace(NamespaceDescriptor.create(namespace).build());
                fill(create(connection, TableName.valueOf(namespace, "people")));
            }
            for (int i = 2; i < arguments.length; i++) {
                TableName name = TableName.valueOf(namespace, arguments[i]);
                if (creates) {
                    create(connection, name);
                } else {
                    print(connection.getTable(name));
                }
            }
        }
    }

    private static Table create(Connection connection, TableName name) throws IOException {
        TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(name);
        Stream.of("a", "b").forEach(family -> table.setColumnFamily(
                ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes(family)).setMaxVersions(3).build()));
        connection.getAdmin().createTable(table.build(), new byte[][] {{'3'}, {'7'}});
        return connection.getTable(name);
    }

    private static void fill(Table table) throws IOException {
        for (String line : PEOPLE.split("\n")) {
            String[] words = line.split(" ", -1);
            String[] column = words[1].split(":", 2);
            table.put(new Put(Bytes.toBytesBinary(words[0])).addColumn(Bytes.toBytes(column[0]),
                    Bytes.toBytesBinary(column[1]), Long.parseLong(words[2]), Bytes.toBytesBinary(words[3])));
        }
    }

    private static void print(Table table) throws IOException {
        for (Result row : table.getScanner(new Scan())) {
            for (Cell cell : row.rawCells()) {
                System.out.println(String.join(" ",
                        table.getName().getQualifierAsString(),
                        Bytes.toStringBinary(row.getRow()),
                        Bytes.toString(CellUtil.cloneFamily(cell)) + ":" + Bytes.toStringBinary(CellUtil.cloneQualifier(cell)),
                        cell.getTimestamp() < SMALL_TIMESTAMPS ? Long.toString(cell.getTimestamp()) : "now",
                        "'" + Bytes.toStringBinary(CellUtil.cloneValue(cell)) + "'"));
            }
        }
    }
}
