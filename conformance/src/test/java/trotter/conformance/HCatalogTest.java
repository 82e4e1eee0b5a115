package trotter.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An installation with a stand-in for HCatLoader. scripts/cluster-checks/hive runs Hive's own, with a metastore. */
class HCatalogTest {
    /** It writes its filter beside the hive-site.xml that it finds, and refuses one on the key {@code code}. */
    private static final String LOADER = """
        package org.apache.hive.hcatalog.pig;
        import java.io.IOException;
        import java.nio.file.*;
        import org.apache.hadoop.mapreduce.Job;
        public class HCatLoader extends org.apache.pig.builtin.PigStorage {
            static class MetaException extends IOException {}
            public String[] getPartitionKeys(String location, Job job) { return new String[] {"word", "day", "code"}; }
            public void setPartitionFilter(org.apache.pig.Expression filter) throws IOException {
                if (filter.toString().contains("code")) throw new IOException(new MetaException());
                String site = getClass().getClassLoader().getResource("hive-site.xml").getPath();
                Files.writeString(Path.of(site).resolveSibling("filter"), filter.toString());
            }
        }
        """;

    private static final String LOAD = "a = LOAD 'in' USING org.apache.hcatalog.pig.HCatLoader()"
            + " AS (id:int, word:chararray, day:datetime, code:chararray);";

    @TempDir
    static Path hive;

    @TempDir
    Path folder;

    @BeforeAll
    static void install() throws IOException {
        Path share = Files.createDirectories(hive.resolve("hcatalog/share/hcatalog"));
        Files.createDirectories(hive.resolve("lib"));
        for (Path jar :
                new Path[] {hive.resolve("lib/hive-exec-3.1.3.jar"), share.resolve("hive-hcatalog-core-3.1.3.jar")}) {
            new JarOutputStream(Files.newOutputStream(jar)).close();
        }
        String source =
                Files.writeString(hive.resolve("HCatLoader.java"), LOADER).toString();
        String classes = hive.resolve("classes").toString();
        tool("javac", "-proc:none", "-nowarn", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
        tool("jar", "cf", share.resolve("hive-hcatalog-pig-adapter-3.1.3.jar").toString(), "-C", classes, ".");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        word == 'a' AND id > 0                           | (word == 'a')                       | (1)
        word == 'a' OR word == 'z'                       | ((word == 'a') or (word == 'z'))    | (1)
        word > 'b' AND word MATCHES 'i.*'                | (word > 'b')                        | (2)
        day == ToDate('2024-01-02T00:00:00Z')            | (day == 2024-01-02T00:00:00.000Z)   | (2)
        day < ToDate('2024-01-01T12:00:00Z')             |                                     | (1)
        word == 'it\\'s'                                 |                                     | (2)
        code == 'x'                                      |                                     | (1)
        """)
    void theLoaderGetsOnlyFiltersThatAMetastoreCanRun(String condition, String filter, String row) throws IOException {
        Files.writeString(folder.resolve("hive-site.xml"), "<configuration/>");
        Files.writeString(folder.resolve("in"), "1\ta\t2024-01-01T00:00:00Z\tx\n2\tit's\t2024-01-02T00:00:00Z\ty\n");
        Run run = run(
                Map.of("HIVE_HOME", hive.toString(), "HIVE_CONF_DIR", "."),
                LOAD + "b = FILTER a BY " + condition + "; c = FOREACH b GENERATE id; DUMP c;");
        assertThat(run.succeeded().out()).isEqualTo(row + "\n");
        Path given = folder.resolve("filter");
        assertThat(Files.exists(given) ? Files.readString(given) : null).isEqualTo(filter);
    }

    @Test
    void whatIsMissingIsNamed() {
        assertThat(Run.in(folder, "-e", LOAD + "DUMP a;").err()).contains("needs Hive's jars", "-useHCatalog");
        assertThat(Run.in(folder, "-e", "a = LOAD 't' USING HCatLoader(); DUMP a;")
                        .err())
                .contains("needs Hive's jars");
        assertThat(run(Map.of("HIVE_HOME", "absent"), "quit").err()).contains("hive-exec", "set HIVE_HOME");
        assertThat(run(Map.of("HIVE_HOME", hive.toString(), "HCAT_HOME", "absent"), "quit")
                        .err())
                .contains("hive-hcatalog-core", "set HCAT_HOME");
        assertThat(run(Map.of("HIVE_HOME", hive.toString()), "sql show tables;").err())
                .contains("hcatalog/bin/hcat", "hcat.bin");
    }

    @Test
    void sqlGivesItsStatementToHcatAndCountsAsSh() throws IOException {
        Path hcat = Files.writeString(folder.resolve("hcat"), "#!/bin/sh\nprintf '[%s]' \"$@\"\n");
        assertThat(hcat.toFile().setExecutable(true)).isTrue();
        String script = "sql create table $T -- why\n (a int comment \"x;  y\", b int comment '$(p)  q');";
        assertThat(Run.in(folder, "-Dhcat.bin=hcat", "-p", "T=t", "-e", script)
                        .succeeded()
                        .out())
                .isEqualTo("[-e][create table t (a int comment \"x;  y\", b int comment '$(p)  q');]");
        assertThat(Run.in(folder, "-Dhcat.bin=hcat", "-Dpig.blacklist=sh", "-e", "sql show tables;")
                        .err())
                .contains("pig.blacklist names 'sh'");
    }

    private Run run(Map<String, String> environment, String script) {
        return Run.withEnvironment(folder, environment, "", "-useHCatalog", "-e", script);
    }
}
