<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property><name>mapreduce.application.classpath</name><value>@CLUSTER@/hadoop/etc/hadoop,@CLUSTER@/hadoop/share/hadoop/common/*</value></property>
  <property><name>mapreduce.jobhistory.address</name><value>localhost:10020</value></property>
  <property><name>mapreduce.client.submit.file.replication</name><value>1</value></property>

  <!-- Small JVMs that start quickly. A task's heap is 80% of its container. -->
  <property><name>yarn.app.mapreduce.am.resource.mb</name><value>512</value></property>
  <property><name>yarn.app.mapreduce.am.command-opts</name><value>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx400m</value></property>
  <property><name>mapreduce.map.memory.mb</name><value>512</value></property>
  <property><name>mapreduce.map.java.opts</name><value>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData</value></property>
  <property><name>mapreduce.reduce.memory.mb</name><value>512</value></property>
  <property><name>mapreduce.reduce.java.opts</name><value>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>16</value></property>

  <property><name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name><value>100</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>100</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>100</value></property>
</configuration>
