<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{30} %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="io.howdah" level="INFO"/>
  <root level="${test.log:-WARN}">
    <appender-ref ref="console"/>
  </root>
</configuration>
