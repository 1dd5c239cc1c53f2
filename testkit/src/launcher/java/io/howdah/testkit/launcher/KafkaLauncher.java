package io.howdah.testkit.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Properties;

/**
 * Formats a broker's storage and starts it, in one JVM.
 *
 * <p>Arguments: a file to write the settings to, a file to create when the broker is ready, and
 * then each setting's key and value.
 */
public final class KafkaLauncher {
  private KafkaLauncher() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Properties settings = new Properties();
    for (int i = 2; i < args.length; i += 2) {
      settings.setProperty(args[i], args[i + 1]);
    }
    try (OutputStream file = Files.newOutputStream(Paths.get(args[0]))) {
      settings.store(file, null);
    }

    Object clusterId =
        Class.forName("org.apache.kafka.common.Uuid").getMethod("randomUuid").invoke(null);
    String[] format = {"format", "--config", args[0], "--cluster-id", clusterId.toString()};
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
