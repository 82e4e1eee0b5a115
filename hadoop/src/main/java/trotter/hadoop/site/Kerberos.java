package trotter.hadoop.site;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's security is one switch for the whole JVM, which Hadoop itself sets only from XML files on the class path. */
public final class Kerberos {
    private Kerberos() {}

    /** Turns security on if the configuration asks for it. It is never turned off, since other sessions may need it. */
    public static synchronized void enableIfAsked(Configuration configuration) {
        String method = configuration.getTrimmed(CommonConfigurationKeysPublic.HADOOP_SECURITY_AUTHENTICATION);
        if (!"kerberos".equalsIgnoreCase(method) || UserGroupInformation.isSecurityEnabled()) {
            return;
        }
        try {
            UserGroupInformation before = UserGroupInformation.getLoginUser();
            UserGroupInformation.setConfiguration(configuration);
            if (!before.hasKerberosCredentials()) {
                // A login that was made without security did not look for a ticket.
                UserGroupInformation.loginUserFromSubject(null);
                UserGroupInformation.getLoginUser().addCredentials(before.getCredentials());
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
