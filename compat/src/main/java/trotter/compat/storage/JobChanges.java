package trotter.compat.storage;

import java.io.Serializable;
import java.util.Map;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;
import trotter.hadoop.site.JobTokens;
import trotter.hadoop.site.TokenSource;

/** What a user's loader or storer put in its job while the script was planned. */
final class JobChanges implements Serializable, TokenSource {
    static final JobChanges NONE = new JobChanges(Map.of(), null);

    private static final long serialVersionUID = 1;

    private final Map<String, String> values;

    /** Null in a copy on a cluster, where the task's user holds them and Hadoop adds them to each new job. */
    private final transient @Nullable Credentials credentials;

    JobChanges(Map<String, String> values, @Nullable Credentials credentials) {
        this.values = values;
        this.credentials = credentials;
    }

    void applyTo(Job job) {
        values.forEach(job.getConfiguration()::set);
        if (credentials != null) {
            job.getCredentials().mergeAll(credentials);
        }
    }

    @Override
    public void addTo(JobTokens tokens) {
        if (credentials != null) {
            tokens.add(credentials);
        }
    }
}
