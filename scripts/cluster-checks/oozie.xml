<workflow-app xmlns="uri:oozie:workflow:1.0" name="sales">
  <start to="pig"/>
  <action name="pig">
    <pig>
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <configuration>
        <property><name>oozie.action.external.stats.write</name><value>true</value></property>
      </configuration>
      <script>${script}</script>
      <param>JAR=udf.jar</param>
      <param>INPUT=${folder}/input</param>
      <param>OUTPUT=${folder}/${output}</param>
    </pig>
    <ok to="count"/>
    <error to="failed"/>
  </action>
  <action name="count">
    <fs><mkdir path="${nameNode}${folder}/${output}-rows-${hadoop:counters('pig')['RECORD_WRITTEN']}"/></fs>
    <ok to="end"/>
    <error to="failed"/>
  </action>
  <kill name="failed"><message>${wf:errorMessage(wf:lastErrorNode())}</message></kill>
  <end name="end"/>
</workflow-app>
