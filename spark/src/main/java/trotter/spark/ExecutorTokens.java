package trotter.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * One job's tokens on their way to the executors. Spark fetches its own only when an application starts, and only for
 * the file systems in its settings.
 */
final class ExecutorTokens implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] packed;

    ExecutorTokens(Credentials credentials) {
        packed = WritableUtils.toByteArray(credentials);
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
