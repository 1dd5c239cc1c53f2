<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%msg%n</pattern>
    </encoder>
  </appender>
  <!-- The first download, and where the servers' logs are. -->
  <logger name="io.howdah.testkit" level="INFO"/>
  <logger name="io.howdah" level="WARN"/>
  <root level="OFF">
    <appender-ref ref="console"/>
  </root>
</configuration>
