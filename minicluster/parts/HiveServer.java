package trotter.minicluster;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;

/** The server of the part hive. */
public final class HiveServer {
    private static final int PORT = 9083;

    private HiveServer() {}

    /** The argument is the file to create once it is ready. */
    public static void main(String[] arguments) throws Throwable {
        Path ready = Path.of(arguments[0]);
        Thread watcher = new Thread(() -> announce(ready));
        watcher.setDaemon(true);
        watcher.start();
        HiveMetaStore.startMetaStore(PORT, HadoopThriftAuthBridge.getBridge());
    }

    private static void announce(Path ready) {
        while (!Files.exists(ready)) {
            try {
                Thread.sleep(200);
                new Socket("localhost", PORT).close();
                Files.createFile(ready);
            } catch (IOException | InterruptedException notYet) {
                // The next turn tries again.
            }
        }
    }
}
