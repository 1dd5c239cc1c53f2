<Configuration>
  <Appenders>
    <Console name="out">
      <PatternLayout pattern="log4j2 %logger: %msg%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Root level="INFO">
      <AppenderRef ref="out"/>
    </Root>
  </Loggers>
</Configuration>
