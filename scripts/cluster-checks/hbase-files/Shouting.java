import java.io.IOException;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.commons.cli.ParseException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.hbase.HBaseStorage;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;

/** A user's subclass, which gives its second field in capitals. */
public class Shouting extends HBaseStorage {
    public Shouting(String columns, String options) throws ParseException, IOException {
        super(columns, options);
    }

    @Override
    public Tuple getNext() throws IOException {
        Tuple row = super.getNext();
        if (row != null && row.get(1) != null) {
            row.set(1, row.get(1).toString().toUpperCase(Locale.ROOT));
        }
        return row;
    }

    /** Takes a projection, and gives as its one field the cells that the server sent. */
    public static class Cells extends HBaseStorage {
        private RecordReader<?, ?> reader;

        public Cells(String columns, String options) throws ParseException, IOException {
            super(columns, options);
        }

        @Override
        public RequiredFieldResponse pushProjection(RequiredFieldList required) throws FrontendException {
            return super.pushProjection(required);
        }

        @Override
        @SuppressWarnings("rawtypes")
        public void prepareToRead(RecordReader reader, PigSplit split) {
            super.prepareToRead(reader, split);
            this.reader = reader;
        }

        @Override
        public Tuple getNext() throws IOException {
            Tuple row = super.getNext();
            if (row != null) {
                StringJoiner cells = new StringJoiner(" ");
                try {
                    for (Cell cell : ((Result) reader.getCurrentValue()).rawCells()) {
                        cells.add(Bytes.toString(CellUtil.cloneQualifier(cell)) + "=" + Bytes.toString(CellUtil.cloneValue(cell)));
                    }
                } catch (InterruptedException stopped) {
                    throw new IOException(stopped);
                }
                row.set(0, cells.toString());
            }
            return row;
        }
    }
}
