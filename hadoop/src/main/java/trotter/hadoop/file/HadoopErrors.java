package trotter.hadoop.file;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.hdfs.server.namenode.SafeModeException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/**
 * Turns Hadoop's exceptions, which often hold a server's stack trace, into short ones of the types that local files
 * throw.
 */
final class HadoopErrors {
    static final String CHECK_SERVER = "check that it is running, and that the address is right";

    private HadoopErrors() {}

    static IOException explain(String root, String path, Throwable thrown) {
        if (thrown instanceof FileSystemException ours) {
            return ours;
        }
        Throwable failure = thrown instanceof RemoteException remote ? remote.unwrapRemoteException() : thrown;
        IOException plain = failure instanceof FileNotFoundException
                ? new NoSuchFileException(path)
                : failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException
                        ? new FileAlreadyExistsException(path)
                        : new FileSystemException(path, null, reason(root, failure));
        plain.initCause(thrown);
        return plain;
    }

    /** viewfs reports this as a plain IOException, and cannot be asked beforehand about all its kinds of mount point. */
    static boolean isRenameAcrossMounts(IOException failure) {
        return firstLine(failure).contains("across Mount points");
    }

    private static String reason(String root, Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String message = firstLine(cause);
            if (cause instanceof UnknownHostException) {
                return "the host of " + root
                        + " is not known; check its name or, for a name service, that HADOOP_CONF_DIR holds its hdfs-site.xml";
            } else if (cause instanceof ConnectException || cause instanceof NoRouteToHostException) {
                return "nothing answers at " + root + "; " + CHECK_SERVER;
            } else if (cause instanceof AccessControlException) {
                // Hadoop uses this one class, with no code or cause, for both a denied access and a missing login.
                return message.startsWith("Permission denied: ")
                        ? "permission is denied (" + message.substring(message.indexOf(':') + 2)
                                + "); ask the owner for access, or use another folder"
                        : message + "; on a secure cluster, run kinit first";
            } else if (cause instanceof QuotaExceededException) {
                return message + "; remove some files, or ask for a larger quota";
            } else if (cause instanceof ParentNotDirectoryException) {
                return "a part of the path is a file, not a folder";
            } else if (cause instanceof NoClassDefFoundError || cause instanceof ClassNotFoundException) {
                return "its file system lacks a class (" + message
                        + "); REGISTER the jar that holds it, or add that to PIG_CLASSPATH";
            } else if (cause instanceof SafeModeException) {
                return "the name node is in safe mode, and takes no changes; try again once it has left that";
            }
        }
        return firstLine(failure);
    }

    private static String firstLine(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), "")
                .lines()
                .findFirst()
                .orElse(failure.getClass().getSimpleName());
    }
}
