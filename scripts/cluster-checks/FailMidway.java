import java.io.IOException;
import org.apache.pig.FilterFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.UDFContext;

/** Keeps every row, but fails a task's first attempts once they have written some. */
public class FailMidway extends FilterFunc {
    private final int failingAttempts;
    private int rows;

    public FailMidway(String failingAttempts) {
        this.failingAttempts = Integer.parseInt(failingAttempts);
    }

    @Override
    public Boolean exec(Tuple input) throws IOException {
        if (++rows == 10_000) {
            String attempt = UDFContext.getUDFContext().getJobConf().get("mapreduce.task.attempt.id");
            if (Integer.parseInt(attempt.substring(attempt.lastIndexOf('_') + 1)) < failingAttempts) {
                throw new IOException("failed on purpose in " + attempt);
            }
        }
        return true;
    }
}
