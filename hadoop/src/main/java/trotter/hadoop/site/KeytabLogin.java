package trotter.hadoop.site;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import trotter.language.source.Diagnostic;

/** Logs the JVM in from the keytab that Spark's properties name, as {@code spark-submit} does. */
public final class KeytabLogin {
    private KeytabLogin() {}

    /** Does nothing if they name none, if security is off, or if that login has been made. */
    public static synchronized void logIn(Map<String, String> spark) {
        String principal = property(spark, "principal");
        String keytab = property(spark, "keytab");
        if (principal == null || keytab == null || !UserGroupInformation.isSecurityEnabled()) {
            return;
        }
        try {
            UserGroupInformation before = UserGroupInformation.getLoginUser();
            if (!before.isFromKeytab()) {
                UserGroupInformation.loginUserFromKeytab(principal, keytab);
            } else if (!(before.getUserName() + "@").startsWith(principal + "@")) {
                // Every session in the JVM would become the new user.
                throw Diagnostic.error(
                                "cannot log in as '" + principal + "', because this JVM has a keytab login as '"
                                        + before.getUserName() + "'",
                                null)
                        .withNote("give each user a JVM of their own")
                        .exception();
            }
        } catch (IOException failure) {
            throw Diagnostic.error("cannot log in as '" + principal + "' with the keytab '" + keytab + "'", null)
                    .withLabel("check that klist -k lists that principal in it")
                    .withNote(String.valueOf(failure.getMessage()))
                    .exception(failure);
        }
    }

    /** Spark still takes the older names. */
    private static @Nullable String property(Map<String, String> spark, String name) {
        return spark.getOrDefault("spark.kerberos." + name, spark.get("spark.yarn." + name));
    }
}
