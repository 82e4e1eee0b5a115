package trotter.conformance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What scripts/with-cluster promises to the command inside it. */
@Tag("cluster")
class WithClusterTest {
    @TempDir
    Path folder;

    @Test
    void hdfsKeepsFiles() throws Exception {
        Cluster cluster = new Cluster(folder);
        cluster.put("with-cluster/note", "kept\n");
        String home = "hdfs://localhost:8020/user/" + System.getProperty("user.name");
        assertThat(cluster.fs("-cat", home + "/with-cluster/note")).isEqualTo("kept\n");
    }

    @Test
    void theNetworkHasOnlyLoopback() throws IOException {
        assertThat(NetworkInterface.networkInterfaces())
                .extracting(NetworkInterface::getName)
                .containsExactly("lo");
    }

    @Test
    void pigIsBuiltAlready() throws Exception {
        Cluster.Ending version = new Cluster(folder).pig("-x", "spark", "-version");
        assertThat(version.output()).contains("Trotter");
        assertThat(version.err()).isEmpty();
    }
}
