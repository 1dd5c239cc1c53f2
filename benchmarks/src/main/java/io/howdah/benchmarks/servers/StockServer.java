package io.howdah.benchmarks.servers;

import io.howdah.ClusterConfig;
import io.howdah.benchmarks.Jvm;
import io.howdah.internal.Folders;
import io.howdah.internal.Threads;
import io.howdah.testkit.internal.LockedClasspath;
import io.howdah.testkit.internal.Ports;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/**
 * Starts a server from the testkit's jars as its own scripts would, but without the time of a shell
 * and with logging off.
 */
final class StockServer implements AutoCloseable {
  private final Path home = Folders.temporary("benchmark");
  private final int port = Ports.free();
  private final List<Process> processes = new ArrayList<>();

  /** The two steps of Kafka's quick start. */
  ClusterConfig kafka() throws IOException {
    String controller = "localhost:" + Ports.free();
    String settings =
        write(
            "server.properties",
            "process.roles=broker,controller",
            "node.id=1",
            "listeners=PLAINTEXT://localhost:" + port + ",CONTROLLER://" + controller,
            "controller.listener.names=CONTROLLER",
            "controller.quorum.voters=1@" + controller,
            "log.dirs=topics");
    List<Path> jars = LockedClasspath.resolve("kafka-3.9.2");
    // An id that starts with a dash would be taken for an option.
    String id = "--cluster-id=" + Uuid.randomUuid();
    launch(jars, Map.of(), "kafka.tools.StorageTool", "format", "--config", settings, id)
        .onExit()
        .join();
    await(launch(jars, Map.of(), "kafka.Kafka", settings));
    return ClusterConfig.builder().kafka("localhost:" + port).build();
  }

  /** Livy asks Spark for its version, which a script answers at once, as in the testkit. */
  ClusterConfig livy() throws IOException {
    write("livy.conf", "livy.server.host=127.0.0.1", "livy.server.port=" + port);
    Files.createDirectory(home.resolve("bin"));
    Files.setPosixFilePermissions(
        Path.of(
            write(
                "bin/spark-submit",
                "#!/bin/sh",
                "echo 'Spark version 3.5.5'",
                "echo 'Using Scala version 2.12.18, Java'")),
        PosixFilePermissions.fromString("rwx------"));
    Map<String, String> environment =
        Stream.of("SPARK_HOME", "LIVY_HOME", "LIVY_CONF_DIR", "LIVY_LOG_DIR")
            .collect(Collectors.toMap(name -> name, name -> home.toString()));
    await(
        launch(LockedClasspath.resolve("livy"), environment, "org.apache.livy.server.LivyServer"));
    return ClusterConfig.builder().livy("http://127.0.0.1:" + port).build();
  }

  ClusterConfig metastore() throws IOException, URISyntaxException {
    serve("metastore", StockMetastore.class);
    return ClusterConfig.builder().metastore("thrift://localhost:" + port).build();
  }

  ClusterConfig kdc() throws IOException, URISyntaxException {
    serve("kdc", StockKdc.class);
    return ClusterConfig.builder()
        .kerberos(StockKdc.PRINCIPAL, home.resolve(StockKdc.KEYTAB))
        .set("howdah.kerberos.conf", home.resolve("krb5.conf").toString())
        .build();
  }

  private void serve(String lock, Class<?> main) throws IOException, URISyntaxException {
    List<Path> classpath = new ArrayList<>(LockedClasspath.resolve(lock));
    classpath.add(Path.of(main.getProtectionDomain().getCodeSource().getLocation().toURI()));
    await(launch(classpath, Map.of(), main.getName(), String.valueOf(port)));
  }

  private Process launch(
      List<Path> classpath, Map<String, String> environment, String main, String... arguments)
      throws IOException {
    List<String> command =
        Jvm.command(
            List.of(
                "-Xmx1g",
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + home,
                "-Dlog4j.configuration=file:" + write("log4j.properties", "log4j.rootLogger=OFF"),
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=off"),
            classpath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
            main);
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile()).inheritIO();
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().putAll(environment);
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  private void await(Process server) {
    Threads.waitUntil(
        () -> !server.isAlive() || Ports.isListening(port),
        Duration.ofMillis(20),
        Duration.ofMinutes(1));
    if (!Ports.isListening(port)) {
      throw new IllegalStateException("The stock server did not start.");
    }
  }

  private String write(String name, String... lines) throws IOException {
    return Files.write(home.resolve(name), List.of(lines)).toString();
  }

  @Override
  public void close() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
    Folders.delete(home);
  }
}
