#!/usr/bin/env bash
# Hadoop 3.3.1 in place of the newest. Its servers need the part java-11.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

hadoop_3_3_1_prepare() {
  has_part java-11 || fail "Hadoop 3.3.1 does not run on Java 17; add java-11 to CLUSTER_PARTS"
  download hadoop-3.3.1 from_maven hadoop -Dhadoop.version=3.3.1
}

hadoop_3_3_1_install() {
  replace_jars "$HADOOP_HOME/share/hadoop/common" hadoop-3.3.1
}
