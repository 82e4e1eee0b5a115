package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.pig.EvalFunc;
import org.apache.pig.PigServer;
import org.apache.pig.data.Tuple;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program that runs scripts for several Hadoop users. */
public class HadoopUsersTest {
    private static final List<String> USERS = List.of("first", "second");

    @TempDir
    Path folder;

    /** Like a client of HDFS, it acts for ever as the user who made it. A folder named {@code me} is that user's own. */
    public static class Personal extends FolderFileSystem {
        private String user = "";

        @Override
        public void initialize(URI uri, Configuration configuration) throws IOException {
            super.initialize(uri, configuration);
            user = UserGroupInformation.getCurrentUser().getShortUserName();
        }

        @Override
        public java.io.File pathToFile(org.apache.hadoop.fs.Path path) {
            return new java.io.File(super.pathToFile(path).getPath().replace("/me/", "/" + user + "/"));
        }
    }

    /** The user of the thread that calls it. */
    public static class Caller extends EvalFunc<String> {
        @Override
        public String exec(Tuple input) throws IOException {
            return UserGroupInformation.getCurrentUser().getShortUserName();
        }
    }

    @BeforeEach
    void writeInputs() throws IOException {
        for (String user : USERS) {
            Files.writeString(Files.createDirectory(folder.resolve(user)).resolve("in"), user + "\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "mapreduce"})
    void eachServerActsAsItsOwnUser(String mode) throws Exception {
        for (String user : USERS) {
            as(user, () -> {
                PigServer pig = server(mode);
                check(pig, user);
                pig.shutdown();
                return pig;
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "mapreduce"})
    void oneServerActsAsWhoeverCallsIt(String mode) throws Exception {
        PigServer pig = server(mode);
        for (String user : USERS) {
            as(user, () -> {
                check(pig, user);
                return pig;
            });
        }
        pig.shutdown();
    }

    @Test
    void sparkRefusesASecondUser() throws Exception {
        SharedSpark.startFor("spark_local");
        as("second", () -> {
            PigServer pig = server("spark_local");
            assertThatThrownBy(() -> check(pig, "second")).hasMessageContaining("cannot run a job for 'second'");
            pig.shutdown();
            return pig;
        });
    }

    private static void as(String user, PrivilegedExceptionAction<PigServer> work) throws Exception {
        UserGroupInformation.createRemoteUser(user).doAs(work);
    }

    private static PigServer server(String mode) throws IOException {
        Properties properties = new Properties();
        properties.setProperty("fs.folder.impl", Personal.class.getName());
        properties.setProperty(FolderFileSystem.HOME, "/");
        return new PigServer(mode, properties);
    }

    private void check(PigServer pig, String user) throws IOException {
        pig.registerQuery("a = LOAD 'folder://" + folder + "/me/in';");
        pig.registerQuery("b = FOREACH a GENERATE $0, " + Caller.class.getName() + "($0);");
        assertThat(pig.openIterator("b").next().toString()).isEqualTo("(" + user + "," + user + ")");
    }
}
