package trotter.hadoop.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;
import org.junit.jupiter.api.Test;

/** Hadoop's failures are told apart by their types and by the state of the files, whatever their messages say. */
class HadoopErrorsTest {
    @Test
    void safeModeIsKnownByItsType() {
        IOException thrown = new RemoteException("org.apache.hadoop.hdfs.server.namenode.SafeModeException", "no");
        assertThat(HadoopErrors.explain("hdfs://host", "/out", thrown)).hasMessageContaining("is in safe mode");
        assertThat(HadoopErrors.explain("hdfs://host", "/out", new IOException("/safe mode is full")))
                .hasMessage("/out: /safe mode is full");
    }

    @Test
    void nothingLiesBelowAFile() throws IOException {
        assertThat(StagingFolder.status(denyingBelow("/a", false), new Path("/a/b/c")))
                .isNull();
    }

    @Test
    void aClosedFolderIsNotTakenForAnEmptyOne() {
        assertThatThrownBy(() -> StagingFolder.status(denyingBelow("/a", true), new Path("/a/b/c")))
                .isInstanceOf(AccessControlException.class)
                .hasMessage("/a/b/c");
    }

    private static FileSystem denyingBelow(String top, boolean isFolder) {
        return new RawLocalFileSystem() {
            @Override
            public FileStatus getFileStatus(Path path) throws IOException {
                if (path.toString().startsWith(top + "/")) {
                    throw new AccessControlException(path.toString());
                }
                return new FileStatus(0, isFolder, 1, 1, 0, path);
            }
        };
    }
}
