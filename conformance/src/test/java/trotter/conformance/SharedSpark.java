package trotter.conformance;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/** A JVM has one Spark, which sessions share if it is there before them. It stops with the JVM. */
final class SharedSpark {
    private SharedSpark() {}

    static void startFor(String backEnd) {
        if (backEnd.equals("spark_local")) {
            SparkContext.getOrCreate(new SparkConf()
                    .setMaster("local[4]")
                    .setAppName("tests")
                    .set("spark.driver.host", "127.0.0.1")
                    .set("spark.ui.enabled", "false"));
        }
    }
}
