<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>dfs.replication</name><value>1</value></property>
  <property><name>dfs.namenode.safemode.extension</name><value>0</value></property>
  <!-- Lets a test cut a small file into many blocks. -->
  <property><name>dfs.namenode.fs-limits.min-block-size</name><value>0</value></property>

  <!-- The data dies with the cluster. -->
  <property><name>dfs.namenode.edits.noeditlogchannelflush</name><value>true</value></property>
  <property><name>dfs.datanode.scan.period.hours</name><value>-1</value></property>
  <!-- Closing a file waits this long if its last block is not reported yet. -->
  <property><name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name><value>20</value></property>
  <property><name>dfs.client.block.write.locateFollowingBlock.retries</name><value>10</value></property>
</configuration>
