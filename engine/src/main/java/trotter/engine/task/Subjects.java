package trotter.engine.task;

import java.security.AccessController;
import java.security.PrivilegedAction;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a job's user, which Hadoop finds in the thread's {@link Subject}. Older Javas hand the subject on to each new
 * thread, and newer ones do not. So any thread that may reach a file system or users' code runs {@link #inheriting}.
 */
public final class Subjects {
    private static final boolean INHERITED = Runtime.version().feature() < 22;

    /** Carries the user across threads that libraries start, such as those of Hadoop's local runner. */
    private static final InheritableThreadLocal<@Nullable Subject> ANCESTOR = new InheritableThreadLocal<>();

    private Subjects() {}

    /** The same work, done as this thread's user by whichever thread this one starts for it. */
    public static Runnable inheriting(Runnable work) {
        if (INHERITED) {
            return work;
        }
        Subject own = current();
        Subject subject = own != null ? own : ANCESTOR.get();
        if (subject == null) {
            return work;
        }
        return () -> Subject.doAs(subject, (PrivilegedAction<Runnable>) () -> {
            ANCESTOR.set(subject);
            work.run();
            return work;
        });
    }

    /** Java 17 lacks {@code Subject.current}, and the newer Javas refuse {@code Subject.getSubject}. */
    @SuppressWarnings("removal")
    public static @Nullable Subject current() {
        try {
            return INHERITED
                    ? Subject.getSubject(AccessController.getContext())
                    : (Subject) Subject.class.getMethod("current").invoke(null);
        } catch (ReflectiveOperationException absent) {
            throw new LinkageError("this Java has no Subject.current", absent);
        }
    }
}
