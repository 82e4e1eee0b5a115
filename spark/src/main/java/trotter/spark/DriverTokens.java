package trotter.spark;

import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.Objects;
import javax.security.auth.Subject;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.deploy.SparkHadoopUtil;
import trotter.engine.task.Subjects;
import trotter.hadoop.site.Kerberos;

/**
 * Takes back the tokens that Spark gives to the client's user as an application starts. Hadoop would prefer them to the
 * user's ticket, and YARN cancels them when the application ends, so all later work in this JVM would be refused.
 */
final class DriverTokens {
    private final UserGroupInformation user;
    private final Credentials before;

    /** Must be made before the application starts. */
    DriverTokens(Configuration configuration) throws IOException {
        // On first use, this sets Hadoop's security back to what the class path says.
        SparkHadoopUtil.get();
        Kerberos.enableIfAsked(configuration);
        user = UserGroupInformation.getCurrentUser();
        before = user.getCredentials();
    }

    /** Returns the tokens that the application's executors start with. */
    Credentials takeBack() {
        Credentials started = user.getCredentials();
        if (started.numberOfTokens() > before.numberOfTokens()) {
            // Hadoop has no call that removes a user's tokens.
            Subject subject = Objects.requireNonNull(user.doAs((PrivilegedAction<Subject>) Subjects::current));
            synchronized (subject) {
                subject.getPrivateCredentials().removeIf(Credentials.class::isInstance);
                user.addCredentials(before);
            }
        }
        return started;
    }
}
