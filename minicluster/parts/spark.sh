#!/usr/bin/env bash
# A standalone Spark with one worker.

spark_start() {
  export SPARK_MASTER=spark://localhost:7077
  SPARK_WORKER_CORES=2 SPARK_WORKER_MEMORY=4g \
    start_server spark "$SPARK_HOME/jars/*" SparkServers "$CLUSTER_HOME/logs/executors"
}
