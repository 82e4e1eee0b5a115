package trotter.hadoop.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class TaskLibrariesTest {
    @Test
    void nodesAreSentNeitherHadoopNorSpark() {
        assertThat(forTasks(
                        "/pig/trotter-engine.jar",
                        "/pig/hadoop-client-api-3.jar",
                        "/pig/avro.jar",
                        "/spark/spark-core_2.13.jar",
                        "/spark/avro.jar",
                        "/own/udf.jar"))
                .containsExactly("/pig/trotter-engine.jar", "/pig/avro.jar", "/own/udf.jar");
    }

    @Test
    void ourLibrariesTravelEvenIfSparkLiesBesideThem() {
        assertThat(forTasks(
                        "/lib/trotter-engine.jar",
                        "/lib/spark-core_2.13.jar",
                        "/lib/scala-library.jar",
                        "/lib/avro.jar"))
                .containsExactly("/lib/trotter-engine.jar", "/lib/avro.jar");
    }

    @Test
    void usersJarsTravelWhateverTheirNames() {
        assertThat(forTasks(
                        "/spark/spark-core_2.13-4.3.0.jar",
                        "/own/spark-nlp_2.13-5.1.jar",
                        "/own/scala-logging_2.13-3.9.jar",
                        "/own/scala-library-2.13.9.jar",
                        "/own/spark-core_2.13-4.3.0.jar"))
                .containsExactly("/own/spark-nlp_2.13-5.1.jar", "/own/scala-logging_2.13-3.9.jar");
    }

    @Test
    void mapReduceIsSentScalaToo() {
        List<Path> jars = List.of(Path.of("/own/scala-library-2.13.9.jar"), Path.of("/own/spark-core_2.13-4.3.0.jar"));
        assertThat(TaskLibraries.withoutHadoop(jars)).isEqualTo(jars);
    }

    @Test
    void aLauncherInAContainerSendsNoneOfItsNodesJars() {
        Configuration site = new Configuration(false);
        site.set("mapreduce.application.classpath", "$PWD/*:{{MAPRED}}/jars/*");
        List<Path> jars = Stream.of(
                        "/work/trotter-engine.jar",
                        "/work/avro.jar",
                        "/opt/hadoop/share/hadoop/common/lib/avro.jar",
                        "/opt/hadoop/share/hadoop/tools/lib/hadoop-aws.jar",
                        "/opt/mapred/jars/core.jar")
                .map(Path::of)
                .toList();
        assertThat(TaskLibraries.withoutNodes(
                        jars,
                        site,
                        Map.of(
                                "CONTAINER_ID",
                                "container_1",
                                "PWD",
                                "/work",
                                "HADOOP_COMMON_HOME",
                                "/opt/hadoop",
                                "MAPRED",
                                "/opt/mapred/")))
                .containsExactly(jars.get(0), jars.get(1), jars.get(3));
        assertThat(TaskLibraries.withoutNodes(jars, site, Map.of("HADOOP_COMMON_HOME", "/opt/hadoop")))
                .isEqualTo(jars);
    }

    private static List<String> forTasks(String... classPath) {
        return TaskLibraries.withoutSpark(TaskLibraries.withoutHadoop(
                        Arrays.stream(classPath).map(Path::of).toList()))
                .stream()
                .map(Path::toString)
                .toList();
    }
}
