package org.apache.pig.backend.hadoop.hbase;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotEnabledException;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException;
import org.apache.hadoop.hbase.security.AccessDeniedException;
import org.apache.hadoop.hbase.security.User;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import trotter.compat.code.LocalMode;
import trotter.hadoop.site.Kerberos;
import trotter.language.setting.Setting;
import trotter.language.source.Diagnostic;
import trotter.language.source.ScriptException;

/** The table of a LOAD or STORE, and the way to its servers. */
record HBaseTable(TableName name, List<HBaseColumn> columns, Configuration job) {
    private static final String SCHEME = "hbase://";

    /** Adds what hbase-site.xml says to the job's settings, where they do not say otherwise. So it reaches the tasks. */
    static HBaseTable at(String location, List<HBaseColumn> columns, Configuration job) {
        Configuration site = new Configuration(false);
        site.addResource("hbase-site.xml");
        site.forEach(entry -> {
            String[] sources = job.getPropertySources(entry.getKey());
            if (sources == null || sources[sources.length - 1].endsWith("-default.xml")) {
                job.set(entry.getKey(), entry.getValue());
            }
        });
        Kerberos.enableIfAsked(job);
        try {
            return new HBaseTable(
                    TableName.valueOf(location.startsWith(SCHEME) ? location.substring(SCHEME.length()) : location),
                    columns,
                    job);
        } catch (IllegalArgumentException illegal) {
            throw Diagnostic.error("'" + location + "' is not the name of an HBase table", null)
                    .withLabel("write 'hbase://table' or 'hbase://namespace:table'")
                    .exception();
        }
    }

    /** For a task, which waits as long as HBase's settings say. */
    Connection connect() throws IOException {
        return ConnectionFactory.createConnection(HBaseConfiguration.create(job));
    }

    /** For planning. It fails within seconds if the servers, the table or a column family is missing. */
    Connection connectAndCheck() throws IOException {
        checkLogin();
        Configuration impatient = new Configuration(job);
        impatient.setIfUnset("zookeeper.recovery.retry", "2");
        impatient.setIfUnset(HConstants.HBASE_CLIENT_RETRIES_NUMBER, "5");
        Configuration conf = HBaseConfiguration.create(impatient);
        Connection connection = null;
        try {
            connection = ConnectionFactory.createConnection(conf);
            // Unlike other calls, this one does not repeat ZooKeeper's retries.
            connection.getRegionLocator(TableName.META_TABLE_NAME).getRegionLocation(HConstants.EMPTY_START_ROW);
            check(connection.getTable(name));
            return connection;
        } catch (IOException | ScriptException failure) {
            if (connection != null) {
                connection.close();
            }
            throw failure instanceof ScriptException explained ? explained : explain(failure, conf);
        }
    }

    /** Without this, HBase would retry, and print a stack trace each time. */
    private void checkLogin() throws IOException {
        if (User.isHBaseSecurityEnabled(job)
                && !hasTicket()
                && UserGroupInformation.getCurrentUser().getTokens().isEmpty()
                && job.get("hbase.client.keytab.file") == null) {
            throw Diagnostic.error("HBase requires Kerberos, but there is no ticket", null)
                    .withLabel("run kinit")
                    .exception();
        }
    }

    private static boolean hasTicket() throws IOException {
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        return Objects.requireNonNullElse(user.getRealUser(), user).hasKerberosCredentials();
    }

    /** Asks for a row, since only an administrator may ask for a table's description. */
    private void check(Table table) throws IOException {
        for (HBaseColumn column : columns.stream()
                .map(listed -> new HBaseColumn(listed.family(), "", true))
                .distinct()
                .toList()) {
            try {
                table.exists(new Get(new byte[1]).addFamily(column.familyBytes()));
            } catch (NoSuchColumnFamilyException absent) {
                throw Diagnostic.error(
                                "the HBase table '" + name + "' has no column family '" + column.family() + "'", null)
                        .withLabel("correct the name, or in HBase's shell: alter '" + name + "', '" + column.family()
                                + "'")
                        .exception();
            } catch (AccessDeniedException unreadable) {
                // The user may still be allowed to write, or to read some columns.
            }
        }
    }

    private ScriptException explain(Exception failure, Configuration conf) {
        if (failure instanceof TableNotFoundException) {
            return Diagnostic.error("HBase has no table '" + name + "'", null)
                    .withLabel("correct the name, or create the table in HBase's shell")
                    .exception();
        } else if (failure instanceof TableNotEnabledException) {
            return Diagnostic.error("the HBase table '" + name + "' is disabled", null)
                    .withLabel("in HBase's shell: enable '" + name + "'")
                    .exception();
        }
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return Diagnostic.error(
                        "cannot reach HBase through ZooKeeper at '" + conf.get(HConstants.ZOOKEEPER_QUORUM) + "', port "
                                + conf.get(HConstants.ZOOKEEPER_CLIENT_PORT),
                        null)
                .withLabel("start it, or point HBASE_CONF_DIR at the folder with its hbase-site.xml")
                .withNote(root.toString().lines().findFirst().orElseThrow())
                .exception(failure);
    }

    /** Gets a token for a cluster's tasks. A client that has no ticket, as under Oozie, passes on the one that it holds. */
    void addToken(Credentials credentials) throws IOException {
        if (!User.isHBaseSecurityEnabled(job)
                || LocalMode.holdsFor(job.get(Setting.MODE.key(), "mapreduce"))
                || !hasTicket()) {
            return;
        }
        try (Connection connection = connectAndCheck()) {
            Token<?> token = (Token<?>)
                    tokenUtility().getMethod("obtainToken", Connection.class).invoke(null, connection);
            credentials.addToken(token.getService(), token);
        } catch (ReflectiveOperationException failure) {
            throw Diagnostic.error("cannot get a token with which the tasks can reach HBase", null)
                    .withLabel("its servers need TokenProvider in hbase.coprocessor.region.classes; or use -x local")
                    .withNote(String.valueOf(Objects.requireNonNullElse(failure.getCause(), failure))
                            .lines()
                            .findFirst()
                            .orElseThrow())
                    .exception(failure);
        }
    }

    /** Early versions of HBase 2 have this class only among the server's. */
    private static Class<?> tokenUtility() throws ClassNotFoundException {
        try {
            return Class.forName("org.apache.hadoop.hbase.security.token.ClientTokenUtil");
        } catch (ClassNotFoundException older) {
            return Class.forName("org.apache.hadoop.hbase.security.token.TokenUtil");
        }
    }
}
