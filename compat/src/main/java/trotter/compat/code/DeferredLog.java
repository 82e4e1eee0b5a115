package trotter.compat.code;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** A function's log. Starting the logging libraries takes longer than a small script, so it waits until first used. */
public final class DeferredLog implements Log {
    private final Class<?> owner;
    private @Nullable Log log;

    public DeferredLog(Class<?> owner) {
        this.owner = owner;
    }

    private Log log() {
        if (log == null) {
            log = LogFactory.getLog(owner);
        }
        return log;
    }

    @Override
    public boolean isTraceEnabled() {
        return log().isTraceEnabled();
    }

    @Override
    public void trace(Object message) {
        log().trace(message);
    }

    @Override
    public void trace(Object message, Throwable cause) {
        log().trace(message, cause);
    }

    @Override
    public boolean isDebugEnabled() {
        return log().isDebugEnabled();
    }

    @Override
    public void debug(Object message) {
        log().debug(message);
    }

    @Override
    public void debug(Object message, Throwable cause) {
        log().debug(message, cause);
    }

    @Override
    public boolean isInfoEnabled() {
        return log().isInfoEnabled();
    }

    @Override
    public void info(Object message) {
        log().info(message);
    }

    @Override
    public void info(Object message, Throwable cause) {
        log().info(message, cause);
    }

    @Override
    public boolean isWarnEnabled() {
        return log().isWarnEnabled();
    }

    @Override
    public void warn(Object message) {
        log().warn(message);
    }

    @Override
    public void warn(Object message, Throwable cause) {
        log().warn(message, cause);
    }

    @Override
    public boolean isErrorEnabled() {
        return log().isErrorEnabled();
    }

    @Override
    public void error(Object message) {
        log().error(message);
    }

    @Override
    public void error(Object message, Throwable cause) {
        log().error(message, cause);
    }

    @Override
    public boolean isFatalEnabled() {
        return log().isFatalEnabled();
    }

    @Override
    public void fatal(Object message) {
        log().fatal(message);
    }

    @Override
    public void fatal(Object message, Throwable cause) {
        log().fatal(message, cause);
    }
}
