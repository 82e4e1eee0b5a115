#!/usr/bin/env bash
# The distribution of Spark 4.0 in place of the newest jars. It needs micromamba.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

spark_4_0_prepare() {
  download spark-4.0 from_conda 4.0.1
}

spark_4_0_install() {
  replace_jars "$SPARK_HOME/jars" spark-4.0
}
