#!/usr/bin/env bash
# HBase's master, region server and ZooKeeper in one JVM, with an installation in $HBASE_HOME. Name this part after
# nodes and kerberos. ZooKeeper is not on its usual port, so a client that has not read hbase-site.xml fails.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

hbase_prepare() {
  download hbase from_maven hbase
}

hbase_install() {
  export HBASE_HOME=$CLUSTER_HOME/hbase
  unset HBASE_CONF_DIR
  mkdir -p "$HBASE_HOME"/{conf,lib/client-facing-thirdparty}
  ln -s "$downloads"/hbase/*.jar "$HBASE_HOME/lib"
  mv "$HBASE_HOME"/lib/{{audience-annotations,commons-logging,opentelemetry,reload4j,slf4j}-*,client-facing-thirdparty}
  cp "$HADOOP_CONF_DIR/log4j.properties" "$HBASE_HOME/conf"
  printf '<configuration>\n</configuration>\n' >"$HBASE_HOME/conf/hbase-site.xml"
  configure_hbase "hbase.tmp.dir=$CLUSTER_HOME/hbase-data" "hbase.zookeeper.quorum=$(hostname)" \
    hbase.zookeeper.property.{clientPort=2199,clientPortAddress=0.0.0.0} hbase.{master,regionserver}.info.port=-1 \
    hbase.wal.provider=filesystem hbase.unsafe.stream.capability.enforce=false
  # On a busy machine, a pause of the JVM would otherwise end the servers.
  configure_hbase {zookeeper.session.timeout,hbase.zookeeper.property.maxSessionTimeout}=600000
  if has_part kerberos; then
    configure_hbase {hadoop,hbase}.security.authentication=kerberos \
      hbase.{master,regionserver}.{kerberos.principal=hadoop/_HOST@TROTTER.TEST,"keytab.file=$HADOOP_HOME/etc/servers.keytab"} \
      hbase.coprocessor.region.classes=org.apache.hadoop.hbase.security.token.TokenProvider
  fi
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -proc:none -nowarn -cp "$(hbase_classpath)" \
    -d "$CLUSTER_HOME/launcher" "$root/minicluster/parts/HBaseServers.java"
}

configure_hbase() {
  HADOOP_CONF_DIR=$HBASE_HOME/conf configure hbase "$@"
}

hbase_classpath() {
  echo "$HBASE_HOME/conf:$HBASE_HOME/lib/*:$HBASE_HOME/lib/client-facing-thirdparty/*"
}

hbase_start() {
  JDK_JAVA_OPTIONS=$(printf -- '--add-opens=java.base/%s=ALL-UNNAMED ' java.{io,lang,nio} jdk.internal.misc sun.nio.ch) \
    start_server hbase "$(hbase_classpath)" HBaseServers
}
