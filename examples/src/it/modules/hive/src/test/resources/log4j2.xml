<Configuration>
  <Appenders>
    <File name="out" fileName="target/hive.log" append="false">
      <PatternLayout pattern="log4j2 %logger: %msg%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="INFO">
      <AppenderRef ref="out"/>
    </Root>
  </Loggers>
</Configuration>
