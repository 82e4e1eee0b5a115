import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.UDFContext;

/** Fails in a task that lacks the secret which it added on the client, or the cache file in its argument. */
public class GuardedRegion extends Region {
    private static final Text NAME = new Text("function");

    private final String file;

    public GuardedRegion(String file) {
        this.file = file;
    }

    @Override
    public List<String> getCacheFiles() {
        return Collections.singletonList(file + "#cached");
    }

    @Override
    public void addCredentials(Credentials credentials, Configuration configuration) {
        credentials.addSecretKey(NAME, System.getenv("CHECK_SECRET").getBytes());
    }

    @Override
    public String exec(Tuple input) throws IOException {
        JobConf job = (JobConf) UDFContext.getUDFContext().getJobConf();
        if (job.getCredentials().getSecretKey(NAME) == null || !new File("cached").exists()) {
            throw new IOException("the function's secret or its cache file did not reach the task");
        }
        return super.exec(input);
    }
}
