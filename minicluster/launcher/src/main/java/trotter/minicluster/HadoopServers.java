package trotter.minicluster;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * Runs Hadoop's servers in one JVM, as the XML files on the class path describe them, until it is killed. The first
 * argument is a file to create once they are ready. The others are the cluster's parts, of which {@code yarn},
 * {@code nodes} and {@code kerberos} matter here, and {@code worker} in the JVM of a worker node.
 */
public final class HadoopServers {
    private HadoopServers() {}

    public static void main(String[] arguments) {
        try {
            DefaultMetricsSystem.setMiniClusterMode(true);
            start(List.of(arguments));
            Files.createFile(java.nio.file.Path.of(arguments[0]));
            Thread.currentThread().join();
        } catch (Throwable failure) {
            // The threads of servers that did start would keep the JVM alive.
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void start(List<String> parts) throws IOException, InterruptedException {
        boolean master = !parts.contains("worker");
        boolean worker = parts.contains("worker") || !parts.contains("nodes");
        if (master) {
            startNameNode(new HdfsConfiguration());
        }
        if (master && parts.contains("kerberos")) {
            Configuration second = new HdfsConfiguration();
            second.addResource("second-site.xml");
            startNameNode(second);
            startDataNode(second);
        }
        if (worker) {
            startDataNode(new HdfsConfiguration());
        }
        if (master && parts.contains("yarn")) {
            startService(new ResourceManager());
            startService(new JobHistoryServer());
        }
        if (worker && parts.contains("yarn")) {
            startService(new NodeManager());
        }
    }

    /** Makes /tmp, and a home for each user in the variable CLUSTER_USERS, or else for this process's user. */
    private static void startNameNode(Configuration configuration) throws IOException {
        NameNode.format(new HdfsConfiguration(configuration));
        NameNode.createNameNode(new String[0], new HdfsConfiguration(configuration));
        FileSystem files = FileSystem.get(configuration);
        FileSystem.mkdirs(files, new Path("/tmp"), new FsPermission("1777"));
        String self = files.getHomeDirectory().getName();
        for (String user : System.getenv().getOrDefault("CLUSTER_USERS", self).split(" ", -1)) {
            files.mkdirs(new Path("/user", user));
            files.setOwner(new Path("/user", user), user, null);
        }
    }

    private static void startDataNode(Configuration configuration) throws IOException, InterruptedException {
        DataNode data = DataNode.createDataNode(new String[0], new HdfsConfiguration(configuration));
        while (!data.isDatanodeFullyStarted()) {
            Thread.sleep(20);
        }
    }

    private static void startService(Service server) {
        server.init(new YarnConfiguration(new JobConf()));
        server.start();
    }
}
