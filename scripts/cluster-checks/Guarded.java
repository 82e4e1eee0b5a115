import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.security.token.Token;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.impl.util.UDFContext;

/**
 * A loader and storer that also needs a service of its own, as HBase's do. On the client it fetches a token for the
 * file system in its argument, and takes a secret from the variable CHECK_SECRET. Its tasks fail without them.
 */
public class Guarded extends PigStorage {
    private final Path service;

    public Guarded(String service) {
        this.service = new Path(service);
    }

    @Override
    public void setLocation(String location, Job job) throws IOException {
        super.setLocation(location, job);
        authenticate(new Text("loader"), job);
    }

    @Override
    public void setStoreLocation(String location, Job job) throws IOException {
        super.setStoreLocation(location, job);
        authenticate(new Text("storer"), job);
    }

    private void authenticate(Text name, Job job) throws IOException {
        if (UDFContext.getUDFContext().isFrontend()) {
            TokenCache.obtainTokensForNamenodes(job.getCredentials(), new Path[] {service}, job.getConfiguration());
            job.getCredentials().addSecretKey(name, System.getenv("CHECK_SECRET").getBytes(ISO_8859_1));
            return;
        }
        service.getFileSystem(job.getConfiguration()).getFileStatus(service);
        byte[] secret = job.getCredentials().getSecretKey(name);
        if (secret == null) {
            throw new IOException("the " + name + "'s secret did not reach its task");
        }
        // MapReduce links the job's configuration and plan into the working folder.
        for (File file : new File(".").listFiles(file -> file.isFile() && file.getName().startsWith("job"))) {
            String text = new String(Files.readAllBytes(file.toPath()), ISO_8859_1);
            boolean shown = text.contains(new String(secret, ISO_8859_1));
            for (Token<?> token : job.getCredentials().getAllTokens()) {
                shown |= text.contains(token.encodeToUrlString())
                        || text.contains(new String(token.getPassword(), ISO_8859_1));
            }
            if (shown) {
                throw new IOException(file + " shows a token or a secret");
            }
        }
    }
}
