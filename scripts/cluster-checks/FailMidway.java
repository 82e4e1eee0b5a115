import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.pig.FilterFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.UDFContext;

/** Keeps every row, but may fail once a task has written some. */
public class FailMidway extends FilterFunc {
    private final String when;
    private int rows;

    /** @param when "always", "never", or a folder in which each task leaves a file when it fails, which it does once */
    public FailMidway(String when) {
        this.when = when;
    }

    @Override
    public Boolean exec(Tuple input) throws IOException {
        if (++rows == 10_000 && !when.equals("never") && (when.equals("always") || isFirstAttempt())) {
            throw new IOException("failed on purpose");
        }
        return true;
    }

    private boolean isFirstAttempt() throws IOException {
        Configuration job = UDFContext.getUDFContext().getJobConf();
        Path mark = new Path(when, job.get("mapreduce.task.partition"));
        return mark.getFileSystem(job).createNewFile(mark);
    }
}
