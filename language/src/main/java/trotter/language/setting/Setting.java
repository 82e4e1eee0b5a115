package trotter.language.setting;

/** The keys that mean something to Trotter. Others are kept for users' functions and for Hadoop. */
public enum Setting {
    MODE("exectype", ""),
    CONNECT_SECONDS("pig.fs.connect.seconds", "15"),
    CHECKS("pig.checks", ""),
    CHECK_VALUES("pig.checks.values", ""),
    CHECK_NUMBERS("pig.checks.numbers", ""),
    CHECK_DELIMITER("pig.checks.delimiter", ""),
    CHECK_ENCODING("pig.checks.encoding", ""),
    CHECK_STORE("pig.checks.store", ""),
    CHECK_FAILURE("pig.checks.failure", ""),

    TEXT_ENCODING("pig.text.encoding", "UTF-8"),
    RECORD_DELIMITER("textinputformat.record.delimiter", ""),
    RECORD_BYTES("pig.record.max.bytes", "268435456"),
    ESCAPE_FORMULAS("pig.csv.escape.formulas", "true"),
    SUCCESS_MARKER("mapreduce.fileoutputcommitter.marksuccessfuljobs", "true"),
    LAZY_OUTPUT("pig.output.lazy", "false"),
    COMPRESSION_ENABLED("output.compression.enabled", "false"),
    COMPRESSION_CODEC("output.compression.codec", ""),

    HADOOP_COMPRESSION("mapreduce.output.fileoutputformat.compress", "false"),
    HADOOP_CODEC("mapreduce.output.fileoutputformat.compress.codec", ""),
    OLD_HADOOP_COMPRESSION("mapred.output.compress", "false"),
    OLD_HADOOP_CODEC("mapred.output.compression.codec", ""),
    AVRO_CODEC("avro.output.codec", "deflate"),
    PARQUET_CODEC("parquet.compression", ""),
    PARQUET_GROUP_BYTES("parquet.block.size", "33554432"),
    DECIMAL_SCALE("pig.decimal.scale", "18"),
    KEEP_FILE_TYPES("pig.keep.file.types", "true"),
    TIME_ZONE("pig.datetime.default.tz", ""),
    JOB_SUBMITTED("pig.job.submitted.timestamp", "0"),
    WORKING_FOLDER("mapreduce.job.working.dir", ""),
    BOOT_SCRIPT("pig.load.default.statements", ""),
    STOP_ON_FAILURE("stop.on.failure", "false"),
    BLACKLIST("pig.blacklist", ""),
    WHITELIST("pig.whitelist", ""),
    REPORT_VALUES("pig.report.values", "false"),
    JOB_NAME("job.name", ""),
    ADDITIONAL_JARS("pig.additional.jars", ""),
    ADDITIONAL_JAR_URIS("pig.additional.jars.uris", ""),
    HCATALOG("pig.hcatalog", "false"),
    HCAT_COMMAND("hcat.bin", ""),
    FUNCTION_PACKAGES("udf.import.list", ""),
    UDF_ISOLATION("pig.udf.isolation", "worker"),
    ACCUMULATOR_ROWS("pig.accumulative.batchsize", "20000"),
    STREAM_ENVIRONMENT("pig.streaming.environment", ""),
    PYTHON_COMMAND("pig.streaming.udf.python.command", ""),
    JYTHON_PATH("python.path", ""),
    IMPORT_PATH("pig.import.search.path", ""),
    DEFAULT_LOADER("pig.default.load.func", "PigStorage"),
    DEFAULT_STORER("pig.default.store.func", "PigStorage"),
    SCHEMA_PREFIXES("pig.store.schema.disambiguate", "true"),

    DEFAULT_PARALLEL("default_parallel", "0"),
    OPTIMISER("pig.optimizer.enabled", "true"),
    DISABLED_RULES("pig.optimizer.rules.disabled", ""),
    THREADS("pig.local.threads", "0"),
    BATCH_ROWS("pig.batch.rows", "2048"),
    SPLIT_BYTES("pig.split.bytes", "16777216"),
    SMALL_INPUT_BYTES("pig.small.input.bytes", "67108864"),
    MOST_REDUCERS("pig.exec.reducers.max", "999"),
    REDUCER_BYTES("pig.exec.reducers.bytes.per.reducer", "1000000000"),
    TEMPORARY_FOLDER("pig.temp.dir", "/tmp"),
    JAVA_ARCHIVE("pig.java.archive", ""),
    TASK_HEAP("pig.task.heap.mb", "0"),
    TASK_TIMEOUT("mapreduce.task.timeout", "0"),
    MEMORY_BYTES("pig.memory.bytes", "0"),
    SPILL_FOLDER("pig.spill.dir", "");

    private final String key;
    private final String fallback;

    Setting(String key, String fallback) {
        this.key = key;
        this.fallback = fallback;
    }

    public String key() {
        return key;
    }

    /** The value where none is set. Empty or zero means that the reader of the setting decides. */
    public String fallback() {
        return fallback;
    }
}
