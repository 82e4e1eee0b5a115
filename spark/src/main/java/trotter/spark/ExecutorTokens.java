package trotter.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import trotter.hadoop.site.ClusterErrors;
import trotter.hadoop.site.JobTokens;
import trotter.hadoop.site.TokenSource;

/**
 * One job's tokens on their way to the executors. Spark fetches its own only when an application starts, and only for
 * the file systems in its settings.
 */
final class ExecutorTokens implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] packed;

    ExecutorTokens(Iterable<TokenSource> sources, Credentials held, Configuration configuration) {
        try {
            packed = WritableUtils.toByteArray(new JobTokens(sources, held, configuration).credentials());
        } catch (IOException failure) {
            throw ClusterErrors.describe(
                    "cannot get the job's delegation tokens",
                    ClusterErrors.diagnostics(failure),
                    Application.MORE_MEMORY);
        }
    }

    /** Gives them to the executor's user, in place of an earlier job's for the same services. */
    void install() {
        try (DataInputBuffer in = new DataInputBuffer()) {
            in.reset(packed, packed.length);
            Credentials credentials = new Credentials();
            credentials.readFields(in);
            UserGroupInformation.getCurrentUser().addCredentials(credentials);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
