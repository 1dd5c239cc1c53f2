<configuration>
  <!-- Stands for a production cluster's file on a test's classpath. Only load() may see it. -->
  <property><name>site.marker</name><value>from the classpath</value></property>
</configuration>
