package io.howdah.testkit.internal;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.Keys;
import io.howdah.testkit.MiniService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One KRaft broker, which is its own controller. */
final class KafkaServer implements Server {
  private final Site site;
  private final String broker = Ports.freeAddress();
  private final String controller = Ports.freeAddress();
  private final KafkaListener listener;

  KafkaServer(Site site) {
    this.site = site;
    this.listener = new KafkaListener(site);
  }

  @Override
  public void start() {
    Path home = site.data("kafka");
    Path readyFile = home.resolve("ready");
    Path file = Site.write(home.resolve("server.properties"), SparkHome.properties(settings()));
    List<String> arguments = new ArrayList<>(List.of(file.toString(), readyFile.toString()));
    arguments.addAll(listener.scramAccounts());
    site.launch(
            new ServerCommand("kafka", ServerCommand.LAUNCHERS + "KafkaLauncher", arguments)
                .archived("kafka", LockedClasspath.resolve("kafka-3.9.2"))
                .options("-Dorg.slf4j.simpleLogger.showDateTime=true"))
        .awaitReady(() -> Files.exists(readyFile));
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", "1");
    String protocol = listener.protocol();
    // The broker also talks to itself, which it does in the clear.
    String internal = protocol.equals("PLAINTEXT") ? "" : ",PLAINTEXT://" + Ports.freeAddress();
    settings.put("listeners", protocol + "://" + broker + internal + ",CONTROLLER://" + controller);
    settings.put(
        "listener.security.protocol.map",
        "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_PLAINTEXT:SASL_PLAINTEXT,SASL_SSL:SASL_SSL");
    settings.putAll(listener.settings());
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("log.dirs", site.data("kafka/topics").toString());
    // Kafka's own topics would want three brokers, and take seconds to make fifty partitions each.
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.num.partitions", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.num.partitions", "1");
    // Each change of metadata, and each group's first member, would wait for company.
    settings.put("controller.quorum.append.linger.ms", "1");
    settings.put("group.initial.rebalance.delay.ms", "0");
    // The cleaner takes 128 MiB at once, and each index maps 10 MiB.
    settings.put("log.cleaner.dedupe.buffer.size", "4194304");
    settings.put("log.index.size.max.bytes", "1048576");
    settings.putAll(site.plan().settingsOf(MiniService.KAFKA));
    return settings;
  }

  @Override
  public void describeTo(ClusterConfig.Builder config) {
    config.kafka(broker);
    Certificates.of(site).ifPresent(stores -> stores.describeTo(config));
    new Accounts(site.plan()).describeTo(config, Keys.KAFKA_PASSWORD);
    if (!listener.protocol().equals("PLAINTEXT")) {
      config.set("kafka.security.protocol", listener.protocol());
    }
  }
}
