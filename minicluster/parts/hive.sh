#!/usr/bin/env bash
# A Hive metastore, whose warehouse is in HDFS, and an installation in $HIVE_HOME with HCatalog and its hcat command.
# The metastore lists at most 10 partitions at once. Name this part after kerberos, if that is chosen.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

# Hive's own dependencies are hundreds of jars, and not all are in Maven Central. These are enough for tables.
hive_prepare() {
  download hive-3.1.3 from_artifacts org.apache.hive:hive-{exec,cli,metastore,standalone-metastore}:3.1.3 \
    org.apache.hive.hcatalog:hive-hcatalog-{core,pig-adapter}:3.1.3 org.apache.thrift:lib{thrift,fb303}:0.9.3 \
    org.datanucleus:{datanucleus-core:4.1.17,datanucleus-rdbms:4.1.19,datanucleus-api-jdo:4.2.4,javax.jdo:3.2.0-m3} \
    javax.jdo:jdo-api:3.0.1 javax.transaction:jta:1.1 com.zaxxer:HikariCP:2.6.1 org.apache.derby:derby:10.14.1.0 \
    commons-collections:commons-collections:3.2.2 \
    org.antlr:antlr-runtime:3.5.2 org.apache.calcite:calcite-core:1.16.0 org.apache.logging.log4j:log4j-{api,core}:2.17.1
}

hive_install() {
  export HIVE_HOME=$CLUSTER_HOME/hive
  unset HCAT_HOME HIVE_CONF_DIR
  local share=$HIVE_HOME/hcatalog/share/hcatalog
  mkdir -p "$HIVE_HOME"/{conf,lib} "$share"
  cp -R "$root/minicluster/hive/bin" "$HIVE_HOME/hcatalog"
  ln -s "$downloads"/hive-3.1.3/*.jar "$HIVE_HOME/lib"
  mv "$HIVE_HOME"/lib/hive-hcatalog-*.jar "$share"
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -proc:none -nowarn -d "$CLUSTER_HOME/launcher" \
    -cp "$HIVE_HOME/lib/*:$HADOOP_HOME/share/hadoop/common/*" "$root/minicluster/parts/HiveServer.java"

  printf '<configuration>\n</configuration>\n' >"$HIVE_HOME/conf/hive-site.xml"
  configure_hive "hive.metastore.uris=thrift://$(hostname):9083" hive.metastore.warehouse.dir=/tmp/warehouse \
    "hive.exec.local.scratchdir=$CLUSTER_HOME/tmp/hive" hive.metastore.event.db.notification.api.auth=false \
    "javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true" datanucleus.schema.autoCreateAll=true \
    hive.metastore.schema.verification=false hive.metastore.limit.partition.request=10 hive.cbo.enable=false \
    metastore.expression.proxy=org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy \
    metastore.task.threads.always=org.apache.hadoop.hive.metastore.events.EventCleanerTask
  if has_part kerberos; then
    configure_hive hive.metastore.{sasl.enabled=true,kerberos.principal=hadoop/_HOST@TROTTER.TEST} \
      "hive.metastore.kerberos.keytab.file=$HADOOP_HOME/etc/servers.keytab"
  fi
  configure core hadoop.proxyuser.hadoop.{hosts,groups}='*'
}

configure_hive() {
  HADOOP_CONF_DIR=$HIVE_HOME/conf configure hive "$@"
}

hive_start() {
  JDK_JAVA_OPTIONS=--add-opens=java.base/java.net=ALL-UNNAMED \
    start_server hive "$HIVE_HOME/conf:$HADOOP_CONF_DIR:$HIVE_HOME/lib/*:$HADOOP_HOME/share/hadoop/common/*" HiveServer
}
