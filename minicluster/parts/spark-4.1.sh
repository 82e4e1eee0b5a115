#!/usr/bin/env bash
# The distribution of Spark 4.1 in place of the newest jars. It needs micromamba.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

spark_4_1_prepare() {
  download spark-4.1 from_conda 4.1.2
}

spark_4_1_install() {
  replace_jars "$SPARK_HOME/jars" spark-4.1
}
