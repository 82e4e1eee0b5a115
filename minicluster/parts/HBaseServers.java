package trotter.minicluster;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs ZooKeeper, a master and a region server until it is killed. The argument is a file to create once they are ready. */
public final class HBaseServers {
    private HBaseServers() {}

    public static void main(String[] arguments) throws Exception {
        // The servers' threads would outlive a failed start.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        Configuration conf = HBaseConfiguration.create();
        // The servers run as whoever is logged in when they are made.
        UserGroupInformation.setConfiguration(conf);
        SecurityUtil.login(conf, "hbase.master.keytab.file", "hbase.master.kerberos.principal");
        MiniZooKeeperCluster zooKeeper = new MiniZooKeeperCluster(conf);
        zooKeeper.addClientPort(conf.getInt(HConstants.ZOOKEEPER_CLIENT_PORT, 0));
        zooKeeper.startup(Path.of(conf.get(HConstants.ZOOKEEPER_DATA_DIR)).toFile());
        new LocalHBaseCluster(conf).startup();
        Files.createFile(Path.of(arguments[0]));
    }
}
