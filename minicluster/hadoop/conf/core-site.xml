<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Ports are the usual ones, as each cluster has a network of its own. -->
  <property><name>fs.defaultFS</name><value>hdfs://localhost:8020</value></property>
  <property><name>hadoop.tmp.dir</name><value>@CLUSTER@/data</value></property>
</configuration>
