package trotter.hadoop.site;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.Master;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The delegation tokens and secret keys with which a job's tasks act as its user, since they have no Kerberos ticket.
 * They are not added to the client's own user, who would then prefer them to the ticket, even after they had expired.
 */
public final class JobTokens {
    /** Only the user whom a token names as its renewer may prolong it. */
    public enum RenewedBy {
        YARN,
        CLIENT
    }

    private final RenewedBy renewedBy;
    private final Configuration configuration;
    private final Credentials held;
    private final Credentials all;
    private int fetched;

    /**
     * Asks the sources, and the file systems of {@code mapreduce.job.hdfs-servers}, which is usually the default one.
     *
     * @param held what Hadoop or Spark gives to the tasks by itself
     */
    public JobTokens(Iterable<TokenSource> sources, Credentials held, RenewedBy renewedBy, Configuration configuration)
            throws IOException {
        this.renewedBy = renewedBy;
        this.configuration = configuration;
        this.held = held;
        all = new Credentials(held);
        for (TokenSource source : sources) {
            source.addTo(this);
        }
        for (String server : configuration.getTrimmedStrings(MRJobConfig.JOB_NAMENODES)) {
            fetch(new Path(server), configuration);
        }
    }

    /** Adds what users' code has fetched. */
    public void add(Credentials credentials) {
        all.mergeAll(credentials);
    }

    /** @param reaching the configuration with which the path is read */
    public void fetch(Path path, Configuration reaching) throws IOException {
        if (UserGroupInformation.isSecurityEnabled()) {
            fetch(path.getFileSystem(reaching));
        }
    }

    /** Gets a file system's tokens, unless the job has them. */
    public void fetch(FileSystem files) throws IOException {
        if (UserGroupInformation.isSecurityEnabled()) {
            int before = all.numberOfTokens();
            files.addDelegationTokens(renewer(files), all);
            fetched += all.numberOfTokens() - before;
        }
    }

    private String renewer(FileSystem files) throws IOException {
        if (renewedBy == RenewedBy.CLIENT) {
            return UserGroupInformation.getCurrentUser().getUserName();
        }
        return List.of(configuration.getTrimmedStrings(MRJobConfig.JOB_NAMENODES_TOKEN_RENEWAL_EXCLUDE))
                        .contains(String.valueOf(files.getUri().getHost()))
                ? ""
                : Master.getMasterPrincipal(configuration);
    }

    /** Leaves out the tokens that were already held. */
    public Credentials credentials() {
        Credentials added = new Credentials(all);
        added.getAllTokens().removeAll(held.getAllTokens());
        return added;
    }

    /** Whether every token was fetched here, so that nobody else misses it if YARN cancels it at the job's end. */
    public boolean areAllNew() {
        return fetched == all.numberOfTokens();
    }
}
