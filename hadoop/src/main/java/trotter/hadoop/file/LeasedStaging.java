package trotter.hadoop.file;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import trotter.formats.file.Staging;

/** Output on its way to a folder of a file system that has no locks. A thread shows that its run is alive. */
final class LeasedStaging implements Staging {
    private final Connection connection;
    private final String target;
    private final StagingHome home;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread heart = new Thread(this::beat, "lease on output");

    private LeasedStaging(Connection connection, String target, StagingHome home) {
        this.connection = connection;
        this.target = target;
        this.home = home;
    }

    static Staging create(Connection connection, String target) throws IOException {
        LeasedStaging staging = new LeasedStaging(connection, target, connection.call(target, StagingHome::create));
        staging.heart.setDaemon(true);
        staging.heart.start();
        return staging;
    }

    @Override
    public String folder() {
        return home.output().toUri().getPath();
    }

    @Override
    public void publish(boolean replace) throws IOException {
        connection.change(target, (files, at) -> home.publish(at, replace));
    }

    @Override
    public void discard() {
        ended.countDown();
        // Hadoop makes no call for an interrupted thread.
        boolean interrupted = Thread.interrupted();
        try {
            // A late beat would make the home again.
            heart.join(StagingHome.BEAT.toMillis());
            connection.change(target, (files, at) -> home.clear());
        } catch (InterruptedException again) {
            interrupted = true;
        } catch (IOException ignored) {
            // Once the lease has run out, another run finishes the job.
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void beat() {
        try {
            while (!ended.await(StagingHome.BEAT.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    connection.change(target, (files, at) -> home.renew());
                } catch (IOException ignored) {
                    // The lease outlasts many missed beats.
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
