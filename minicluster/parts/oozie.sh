#!/usr/bin/env bash
# Oozie 5.2.1's server, which the command oozie-run starts for as long as some workflows take: see OozieRun.java.
# $OOZIE_SHARE is its share library on HDFS, and has only the folder oozie. Oozie's pig action is in $OOZIE_PIG_JAR.
# Workflows run as $OOZIE_USER. Name this part after kerberos.
# shellcheck source=minicluster/versions.sh
source "${root:?}/minicluster/versions.sh"

oozie_prepare() {
  has_part yarn || fail "Oozie's launcher runs on YARN; add yarn to CLUSTER_PARTS"
  download oozie from_maven oozie
  download oozie-pig from_artifacts org.apache.oozie:oozie-sharelib-pig:5.2.1
}

oozie_install() {
  local home=$CLUSTER_HOME/oozie classpath
  if has_part kerberos; then OOZIE_USER=analyst; else OOZIE_USER=$(id -un); fi
  export OOZIE_USER OOZIE_SHARE=/user/$OOZIE_USER/share/lib_20200101000000
  export OOZIE_PIG_JAR=$downloads/oozie-pig/oozie-sharelib-pig-5.2.1.jar
  classpath="$home:$HADOOP_HOME/share/hadoop/common/*:$downloads/oozie/*:$OOZIE_PIG_JAR"
  mkdir -p "$home"/conf/action-conf
  ln -s "$HADOOP_CONF_DIR" "$home/conf/hadoop-conf"
  printf '<configuration>\n</configuration>\n' >"$home/conf/oozie-site.xml"
  HADOOP_CONF_DIR=$home/conf configure oozie oozie.launcher.default.memory.mb=768 \
    oozie.service.JPAService.{create.db.schema=true,'jdbc.url=jdbc:derby:memory:oozie;create=true'} \
    "oozie.service.WorkflowAppService.system.libpath=${OOZIE_SHARE%/*}"
  ! has_part kerberos || HADOOP_CONF_DIR=$home/conf configure oozie \
    oozie.service.HadoopAccessorService.{kerberos.{enabled=true,principal=analyst},"keytab.file=$CLUSTER_HOME/kerberos/analyst.keytab"}
  # Oozie acts as each workflow's user.
  configure core "hadoop.proxyuser.$OOZIE_USER."{hosts,groups}'=*'
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -proc:none -cp "$classpath" -d "$home" "$root/minicluster/parts/OozieRun.java"
  cat >"$HADOOP_HOME/bin/oozie-run" <<END
#!/usr/bin/env bash
exec "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData "-Doozie.home.dir=$home" \\
  "-Doozielocal.log=$CLUSTER_HOME/logs/oozie-server.log" "-Dderby.stream.error.file=$CLUSTER_HOME/logs/derby.log" \\
  -cp "$classpath:$HADOOP_CONF_DIR" trotter.minicluster.OozieRun "\$@" 2>>"$CLUSTER_HOME/logs/oozie.log"
END
  chmod +x "$HADOOP_HOME/bin/oozie-run"
}

oozie_ready() {
  hadoop fs -mkdir -p "$OOZIE_SHARE/oozie"
  hadoop fs -put "$downloads"/oozie/{oozie-sharelib-oozie,commons-lang3}-*.jar "$OOZIE_SHARE/oozie"
}
