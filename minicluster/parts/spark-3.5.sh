#!/usr/bin/env bash
# The jars of Spark 3.5 and its SQL libraries, for Scala 2.12, in place of the newest.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

spark_3_5_prepare() {
  download spark-3.5 from_maven spark -Pdistribution -Dspark.version=3.5.9 -Dscala.binary.version=2.12
}

spark_3_5_install() {
  replace_jars "$SPARK_HOME/jars" spark-3.5
  export SPARK_SCALA_VERSION=2.12
}
