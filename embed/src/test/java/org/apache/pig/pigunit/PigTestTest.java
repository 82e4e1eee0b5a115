package org.apache.pig.pigunit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PigUnit tests as teams write them. */
class PigTestTest {
    private static final String[] BUSIEST = {
        "visits = LOAD 'visits.csv' USING PigStorage(',') AS (page:chararray, hits:int);",
        "pages = FOREACH (GROUP visits BY page) GENERATE group AS page, SUM(visits.hits) AS total;",
        "ranked = ORDER pages BY total DESC;",
        "busiest = LIMIT ranked $n;",
        "STORE busiest INTO '$out';",
        "DUMP visits;"
    };
    private static final String[] VISITS = {"home\t3", "help\t1", "shop\t5", "home\t4"};

    @TempDir
    Path folder;

    private PigTest test;

    @BeforeEach
    void read() throws IOException {
        Path script = Files.write(folder.resolve("busiest.pig"), List.of(BUSIEST));
        Path values = Files.writeString(folder.resolve("values"), "n=2\n");
        test = new PigTest(
                script.toString(), new String[] {"out=" + folder.resolve("out")}, new String[] {values.toString()});
    }

    @Test
    void inputAndOutputInOneCall() throws Exception {
        test.assertOutput("visits", VISITS, "busiest", new String[] {"(home,7)", "(shop,5)"});
        test.assertOutput("visits", new String[] {"faq;1"}, "busiest", new String[] {"(faq,1)"}, ";");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void theLastStoreIsTheDefaultAlias() throws Exception {
        test.mockAlias("pages", VISITS, test.getAliasToSchemaMap().get("pages"));
        test.assertOutput(new String[] {"(shop,5)", "(home,4)"});
        test.assertOutputAnyOrder(new String[] {"(home,4)", "(shop,5)"});
        test.assertOutput(Files.writeString(folder.resolve("expected"), "(shop,5)\r\n(home,4)\r\n")
                .toFile());
        assertThat(test.getAlias().next().get(1)).isEqualTo(5L);
    }

    @Test
    void anyStatementCanBeReplacedOrBroughtBack() throws Exception {
        test.mockAlias("visits", VISITS, "(page:chararray, hits:int)");
        test.override("busiest", "busiest = FILTER ranked BY total == 1;");
        test.unoverride("STORE");
        test.runScript();
        assertThat(Files.readString(folder.resolve("out/part-r-00000"))).isEqualTo("help\t1\n");
    }

    @Test
    void aMacroCallIsReplacedWholeAndCanRunTwice() throws Exception {
        PigTest macro = new PigTest(new String[] {
            "DEFINE source() RETURNS r { raw = LOAD 'absent'; $r = FOREACH raw GENERATE (int) $0 AS i; };",
            "numbers = source();",
            "twice = FOREACH numbers GENERATE i * 2;"
        });
        macro.assertOutput("numbers", new String[] {"4"}, "twice", new String[] {"(8)"});
    }

    @Test
    void nestedSchemasSurviveMocking() throws Exception {
        new PigTest(new String[] {
                    "a = LOAD 'x' AS (t:(i:int), b:{(s:chararray)}, m:map[int], u);",
                    "k = FOREACH a GENERATE u AS w;",
                    "j = JOIN a BY u, k BY w;",
                    "c = FOREACH j GENERATE t.i, SIZE(b), m#'k', a::u;"
                })
                .assertOutput("j", new String[] {"(1)\t{(x),(y)}\t[k#3]\tu\tu"}, "c", new String[] {"(1,2,3,u)"});
    }

    @Test
    void aFailureSaysWhatDiffers() throws Exception {
        test.mockAlias("visits", VISITS, "(page:chararray, hits:int)");
        assertThatThrownBy(() -> test.assertOutput(new String[] {"(home,7)", "(shop,6)"}))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("row 2", "(shop,5)");
        assertThatThrownBy(() -> test.assertOutput(new String[] {"(shop,5)", "(home,7)"}))
                .hasMessageContaining("assertOutputAnyOrder");
        assertThat(Mismatch.explain("(a,{(2),(1)})", "(a,{(1),(2)})")).contains("within bags");
    }

    @Test
    void aMistakeIsShownInTheScriptsFile() {
        test.override("pages", "pages = FOREACH visits GENERATE page, hits AS totl;");
        assertThatThrownBy(test::getAlias)
                .isInstanceOf(FrontendException.class)
                .hasMessageContainingAll("busiest.pig:3", "totl");
    }

    @Test
    void theClusterPlacesFiles() throws Exception {
        Cluster cluster = PigTest.getCluster();
        String file = folder.resolve("lines").toString();
        org.apache.hadoop.fs.Path lines = new org.apache.hadoop.fs.Path(file);
        org.apache.hadoop.fs.Path copy = lines.suffix(".copy");
        cluster.copyFromLocalFile(new String[] {"x"}, file);
        cluster.update(lines, copy);
        cluster.copyFromLocalFile(lines, lines);
        new PigTest(new String[] {"a = LOAD '" + file + "*';"}).assertOutput("a", new String[] {"(x)", "(x)"});
        assertThat(cluster.delete(copy)).isTrue();
        assertThat(cluster.exists(copy)).isFalse();
    }
}
