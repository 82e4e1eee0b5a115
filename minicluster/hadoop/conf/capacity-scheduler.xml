<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.6</value></property>

  <!-- The second queue shows whether a job's choice of queue arrives. Each may use the whole node. -->
  <property><name>yarn.scheduler.capacity.root.queues</name><value>default,other</value></property>
  <property><name>yarn.scheduler.capacity.root.default.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.default.user-limit-factor</name><value>2</value></property>
  <property><name>yarn.scheduler.capacity.root.other.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.other.user-limit-factor</name><value>2</value></property>
</configuration>
