package trotter.spark;

import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.token.Token;
import trotter.engine.task.Subjects;

/** Renews a job's tokens from the client while it runs. YARN and Spark renew only those that an application starts with. */
final class TokenRenewer implements AutoCloseable {
    private static final long LEAST_MILLISECONDS = 1000;
    private static final long RETRY_MILLISECONDS = 60_000;

    private final Configuration configuration;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(Subjects.inheriting(work), "token renewer");
        thread.setDaemon(true);
        return thread;
    });

    TokenRenewer(Iterable<? extends Token<?>> tokens, Configuration configuration) {
        this.configuration = configuration;
        tokens.forEach(token -> renewAfter(0, token));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A token of a kind that cannot be renewed just expires.
    private void renewAfter(long milliseconds, Token<?> token) {
        timer.schedule(() -> renew(token), milliseconds, TimeUnit.MILLISECONDS);
    }

    private void renew(Token<?> token) {
        try {
            long left = token.renew(configuration) - System.currentTimeMillis();
            renewAfter(Math.max(LEAST_MILLISECONDS, left / 2), token);
        } catch (IOException failure) {
            // The server may be down for now. If the token does expire, the tasks say so.
            renewAfter(RETRY_MILLISECONDS, token);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
