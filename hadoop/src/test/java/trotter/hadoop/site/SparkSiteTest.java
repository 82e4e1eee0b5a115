package trotter.hadoop.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import trotter.language.setting.Settings;

class SparkSiteTest {
    private static final Settings SPARK = Settings.DEFAULTS.with("exectype", "spark");

    private SiteConfiguration site;

    @BeforeEach
    void install(@TempDir Path folder) throws IOException {
        Path defaults = Files.writeString(folder.resolve("spark-defaults.conf"), """
                spark.hadoop.fs.default.name  hdfs://spark
                spark.driver.extraClassPath   /lzo/*:/extra.jar
                """);
        site = new SiteConfiguration(
                Map.of("fs.defaultFS", "hdfs://xml"),
                new SparkSite(
                        Map.of("SPARK_CONF_DIR", defaults.getParent().toString(), "SPARK_DIST_CLASSPATH", "/dist")));
    }

    @Test
    void sparksValuesLieBetweenTheXmlFilesAndTheSettings() {
        Settings prefixed = SPARK.with("spark.hadoop.fs.defaultFS", "hdfs://prefixed");
        assertThat(fileSystem(SPARK)).isEqualTo("hdfs://spark");
        assertThat(fileSystem(prefixed)).isEqualTo("hdfs://prefixed");
        assertThat(fileSystem(prefixed.with("fs.defaultFS", "hdfs://plain"))).isEqualTo("hdfs://plain");
    }

    @Test
    void otherModesLeaveSparksFileAlone() {
        assertThat(fileSystem(SPARK.with("exectype", "mapreduce"))).isEqualTo("hdfs://xml");
        assertThat(fileSystem(SPARK.with("exectype", "spark_local"))).isEqualTo("hdfs://xml");
    }

    @Test
    void listsTheDriversExtraClassPath() {
        assertThat(site.spark().extraClassPath(SPARK)).containsExactly("/lzo/*", "/extra.jar", "/dist");
    }

    private String fileSystem(Settings settings) {
        return site.under(settings).values().get("fs.defaultFS");
    }
}
