package org.apache.pig.builtin.mock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Properties;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.pig.ExecType;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.backend.hadoop.executionengine.shims.HadoopShims;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.ReadToEndLoader;
import org.junit.jupiter.api.Test;

class StorageTest {
    private final PigContext context = new PigContext(ExecType.LOCAL, new Properties());

    @Test
    void readsBackWhatATestSetsAndKeepsWhatIsStored() throws Exception {
        Storage.Data data = Storage.resetData(context);
        data.set("in", "name:chararray, age:int", Storage.tuple("Ada", 36), Storage.tuple("Bo", null));
        Job job = Job.getInstance(ConfigurationUtil.toConfiguration(context.getProperties()));
        Storage storer = new Storage();
        storer.setStoreLocation("out", job);
        TaskAttemptContext task =
                HadoopShims.createTaskAttemptContext(job.getConfiguration(), HadoopShims.getNewTaskAttemptID());
        RecordWriter<?, ?> writer = storer.getOutputFormat().getRecordWriter(task);
        storer.prepareToWrite(writer);
        try (ReadToEndLoader rows = new ReadToEndLoader(new Storage(), job.getConfiguration(), "in", 0)) {
            assertThat(rows.getSchema("in", job).fieldNames()).containsExactly("name", "age");
            for (Tuple row = rows.getNext(); row != null; row = rows.getNext()) {
                storer.putNext(row);
            }
        }
        writer.close(task);
        assertThat(data.get("out")).containsExactly(Storage.tuple("Ada", 36), Storage.tuple("Bo", null));
    }

    @Test
    void aResetForgetsTheEarlierRows() {
        Storage.resetData(context).set("in", Storage.tuple(1));
        assertThatThrownBy(() -> Storage.resetData(context).get("in")).hasMessageContaining("no rows");
    }
}
