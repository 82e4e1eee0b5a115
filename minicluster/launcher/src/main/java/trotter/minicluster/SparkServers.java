package trotter.minicluster;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs a standalone Spark master and worker in one JVM, until it is killed. The arguments are a file to create once
 * they are ready, and the folder for executors' files and logs.
 */
public final class SparkServers {
    private static final int MASTER_PORT = 7077;
    private static final int MASTER_PAGES_PORT = 8080;
    private static final int WORKER_PAGES_PORT = 8081;

    private SparkServers() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        start("master.Master", MASTER_PAGES_PORT);
        start("worker.Worker", WORKER_PAGES_PORT, "--work-dir", arguments[1], "spark://localhost:" + MASTER_PORT);
        Files.createFile(Path.of(arguments[0]));
    }

    /** Returns once the server has its web pages up, which it does after it has begun to take calls. */
    private static void start(String server, int port, String... arguments) throws IOException, InterruptedException {
        new Thread(() -> run("org.apache.spark.deploy." + server, arguments)).start();
        while (!listens(port)) {
            Thread.sleep(50);
        }
    }

    /** By reflection, because Spark's libraries and those of Hadoop's servers cannot share a class path. */
    private static void run(String server, String[] arguments) {
        try {
            Class.forName(server).getMethod("main", String[].class).invoke(null, (Object) arguments);
        } catch (ReflectiveOperationException failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static boolean listens(int port) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (ConnectException refused) {
            return false;
        }
    }
}
