package trotter.minicluster;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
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
 * argument is a file to create once they are ready. HDFS always starts, and YARN if a later argument is {@code yarn}.
 */
public final class HadoopServers {
    private HadoopServers() {}

    public static void main(String[] arguments) {
        try {
            DefaultMetricsSystem.setMiniClusterMode(true);
            startHdfs();
            if (List.of(arguments).contains("yarn")) {
                startYarn();
            }
            Files.createFile(java.nio.file.Path.of(arguments[0]));
            Thread.currentThread().join();
        } catch (Throwable failure) {
            // The threads of servers that did start would keep the JVM alive.
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void startHdfs() throws IOException, InterruptedException {
        NameNode.format(new HdfsConfiguration());
        NameNode.createNameNode(new String[0], new HdfsConfiguration());
        DataNode data = DataNode.createDataNode(new String[0], new HdfsConfiguration());
        while (!data.isDatanodeFullyStarted()) {
            Thread.sleep(20);
        }
        FileSystem files = FileSystem.get(new Configuration());
        files.mkdirs(files.getHomeDirectory());
        files.mkdirs(new Path("/tmp"));
    }

    private static void startYarn() {
        for (Service server : List.of(new ResourceManager(), new NodeManager(), new JobHistoryServer())) {
            server.init(new YarnConfiguration(new JobConf()));
            server.start();
        }
    }
}
