package trotter.hadoop.file;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import trotter.engine.task.Subjects;
import trotter.formats.file.Staging;

/**
 * Stages output on a file system that has no locks. A thread renews a lease, so that other runs can tell that this one
 * is alive.
 */
final class LeasedStaging implements Staging {
    private final Connection connection;
    private final String target;
    private final StagingFolder staged;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread renewer = new Thread(Subjects.inheriting(this::renewUntilEnded), "lease on output");

    private LeasedStaging(Connection connection, String target, StagingFolder staged) {
        this.connection = connection;
        this.target = target;
        this.staged = staged;
    }

    static Staging create(Connection connection, String target) throws IOException {
        LeasedStaging staging = new LeasedStaging(connection, target, connection.call(target, StagingFolder::create));
        staging.renewer.setDaemon(true);
        staging.renewer.start();
        return staging;
    }

    @Override
    public String folder() {
        return staged.output().toUri().getPath();
    }

    @Override
    public void publish(boolean replace) throws IOException {
        connection.change(target, (files, at) -> staged.publish(at, replace));
    }

    @Override
    public void publishFile(String name, boolean replace) throws IOException {
        connection.change(target, (files, at) -> staged.publishFile(name, at, replace));
    }

    @Override
    public void discard() {
        ended.countDown();
        // Clear the interrupt for now, since Hadoop makes no call from an interrupted thread.
        boolean interrupted = Thread.interrupted();
        try {
            // Wait for the renewing thread, since a late renewal would create the folder again.
            renewer.join(StagingFolder.RENEWAL_INTERVAL.toMillis());
            connection.change(target, (files, at) -> staged.clear());
        } catch (InterruptedException again) {
            interrupted = true;
        } catch (IOException ignored) {
            // Once the lease has expired, another run removes the folder.
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void renewUntilEnded() {
        try {
            while (!ended.await(StagingFolder.RENEWAL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    connection.change(target, (files, at) -> staged.renew());
                } catch (IOException ignored) {
                    // The lease outlasts many missed renewals.
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
