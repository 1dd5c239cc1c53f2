package io.howdah.testkit.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Formats a broker's storage and starts it, in one JVM.
 *
 * <p>Arguments: the file of settings, a file to create when the broker is ready, and more options
 * for formatting.
 */
public final class KafkaLauncher {
  private KafkaLauncher() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Properties settings = new Properties();
    try (InputStream file = Files.newInputStream(Paths.get(args[0]))) {
      settings.load(file);
    }

    // A broker that restarts finds its storage formatted, under the same id.
    String[] format =
        Stream.concat(
                Stream.of(
                    "format",
                    "--config",
                    args[0],
                    "--cluster-id",
                    "SG93ZGFoTWluaUthZmthIQ",
                    "--ignore-formatted"),
                Stream.of(args).skip(2))
            .toArray(String[]::new);
    Class.forName("kafka.tools.StorageTool")
        .getMethod("execute", String[].class, PrintStream.class)
        .invoke(null, format, System.out);

    Class<?> config = Class.forName("kafka.server.KafkaConfig");
    Class<?> time = Class.forName("org.apache.kafka.common.utils.Time");
    Class<?> server = Class.forName("kafka.server.KafkaRaftServer");
    server
        .getMethod("startup")
        .invoke(
            server
                .getConstructor(config, time)
                .newInstance(
                    config.getMethod("fromProps", Properties.class).invoke(null, settings),
                    time.getField("SYSTEM").get(null)));
    Files.createFile(Paths.get(args[1]));
  }
}
