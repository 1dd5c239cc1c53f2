package io.howdah.streaming.internal.kafka;

import io.howdah.ClusterConfig;
import io.howdah.internal.config.Keys;
import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * What Kafka's clients are made from: Howdah's defaults, under the config's {@code kafka.*} keys.
 * It travels to executors inside tasks, and never in Spark's configuration.
 *
 * @param given the user's settings, without the prefix
 */
public record ClientSettings(
    Map<String, String> given, KafkaLogin login, Duration timeout, Duration outageLimit)
    implements Serializable {
  public static final String PREFIX = "kafka.";
  static final int FETCH_SIZE = 2 << 20;
  private static final String SERVERS = "bootstrap.servers";
  private static final String ISOLATION = "isolation.level";
  private static final String REQUEST_TIMEOUT = "request.timeout.ms";
  private static final int BATCH_SIZE = 128 << 10;

  public static ClientSettings of(ClusterConfig config) {
    Map<String, String> given = new HashMap<>();
    given.put(SERVERS, config.get(PREFIX + SERVERS).orElseGet(() -> Keys.KAFKA.require(config)));
    return new ClientSettings(
            given,
            KafkaLogin.of(config),
            Keys.TIMEOUT.duration(config),
            Keys.OUTAGE_LIMIT.duration(config))
        .with(config.asMap());
  }

  /**
   * These settings, with those of the options that start with {@code kafka.} over them. Options
   * that name other brokers get none of these settings' passwords.
   */
  public ClientSettings with(Map<String, String> options) {
    Map<String, String> all = new HashMap<>(given);
    boolean sameBrokers = options.getOrDefault(PREFIX + SERVERS, servers()).equals(servers());
    if (!sameBrokers) {
      all.remove(KafkaLogin.JAAS);
    }
    options.forEach(
        (key, value) -> {
          if (key.startsWith(PREFIX)) {
            all.put(key.substring(PREFIX.length()), value);
          }
        });
    return new ClientSettings(
        Map.copyOf(all), sameBrokers ? login : login.withoutPassword(), timeout, outageLimit);
  }

  public String servers() {
    return given.getOrDefault(SERVERS, "");
  }

  String protocol() {
    return login.protocol(given);
  }

  String mechanism() {
    return login.mechanism(given);
  }

  /**
   * For a topic that takes batches up to this size. A producer splits a batch that was too large by
   * its own batch.size, and so would send it whole again until its timeout.
   */
  ClientSettings forBatchesUpTo(int bytes) {
    return bytes >= BATCH_SIZE || given.containsKey("batch.size")
        ? this
        : with(Map.of(PREFIX + "batch.size", String.valueOf(bytes)));
  }

  /** Kafka's default would also read what a transaction took back. */
  public String isolation() {
    return given.getOrDefault(ISOLATION, "read_committed");
  }

  /** Whether the user has asked that new readers pass over what a topic already holds. */
  public boolean startsAtLatest() {
    return "latest".equalsIgnoreCase(given.get("auto.offset.reset"));
  }

  /** How long one call may take, which leaves a fifth of the timeout to find out why it failed. */
  public Duration patience() {
    return timeout.multipliedBy(4).dividedBy(5);
  }

  public Map<String, String> forAdmin() {
    return forClient(AdminClientConfig.configNames(), Map.of());
  }

  Map<String, String> forProducer() {
    // A send flushes, so the linger delays nothing. Large batches double a bulk send's speed.
    return forClient(
        ProducerConfig.configNames(),
        Map.of("acks", "all", "linger.ms", "5", "batch.size", String.valueOf(BATCH_SIZE)));
  }

  /** For Spark's sink, which outlasts an outage as the rest of a run does. */
  public Map<String, String> forSink() {
    Map<String, String> settings = forProducer();
    long wait = Math.min(Math.max(outageLimit.toMillis(), timeout.toMillis()), Integer.MAX_VALUE);
    Stream.of("delivery.timeout.ms", "max.block.ms")
        .filter(key -> !given.containsKey(key))
        .forEach(
            key ->
                settings.put(
                    key, String.valueOf(Math.max(wait, Long.parseLong(settings.get(key))))));
    return settings;
  }

  /** For a consumer that reads the offsets that it is told to, and commits nothing. */
  Map<String, String> forReader() {
    Map<String, String> settings =
        forClient(
            ConsumerConfig.configNames(),
            Map.of(
                ISOLATION,
                isolation(),
                // A consumer's fetch past the end blocks its connection for this long.
                "fetch.max.wait.ms",
                "10",
                "max.poll.records",
                "5000",
                "max.partition.fetch.bytes",
                String.valueOf(FETCH_SIZE),
                // The system grows the buffer by itself; Kafka's default pins it at 64 KiB.
                "receive.buffer.bytes",
                "-1"));
    settings.remove("group.id");
    settings.put("enable.auto.commit", "false");
    settings.put("auto.offset.reset", "none");
    settings.put("allow.auto.create.topics", "false");
    return settings;
  }

  public KafkaProducer<byte[], byte[]> newProducer() {
    return create(
        () ->
            new KafkaProducer<>(
                new HashMap<>(forProducer()),
                new ByteArraySerializer(),
                new ByteArraySerializer()));
  }

  public KafkaConsumer<byte[], byte[]> newReader() {
    return newReader(new ByteArrayDeserializer());
  }

  <T> KafkaConsumer<T, T> newReader(Deserializer<T> content) {
    return create(() -> new KafkaConsumer<>(new HashMap<>(forReader()), content, content));
  }

  Admin newAdmin() {
    return create(() -> Admin.create(new HashMap<String, Object>(forAdmin())));
  }

  private <T> T create(Supplier<T> client) {
    try {
      return client.get();
    } catch (KafkaException e) {
      throw KafkaDiagnoses.explain("connect to Kafka", this, e);
    }
  }

  private Map<String, String> forClient(Set<String> known, Map<String, String> defaults) {
    Map<String, String> settings = new HashMap<>(defaults);
    settings.putAll(timeouts());
    // A new topic's leaders are ready within milliseconds, and the default waits 100 for them.
    settings.put("retry.backoff.ms", "20");
    // One round trip less for each new client.
    settings.put("enable.metrics.push", "false");
    settings.putAll(login.under(given));
    settings.putAll(given);
    // A key that no client knows is for a plug-in, and goes to all of them.
    settings.keySet().removeIf(key -> !known.contains(key) && isKafkas(key));
    settings.keySet().removeIf(key -> key.matches("(key|value)\\.(de)?serializer"));
    return settings;
  }

  /** Kafka refuses a limit on a call that is below a request's, so ours fit around the user's. */
  private Map<String, String> timeouts() {
    long patience = patience().toMillis();
    long shortestCall =
        Math.min(
            millis("default.api.timeout.ms", patience), millis("delivery.timeout.ms", patience));
    long request = millis(REQUEST_TIMEOUT, Math.min(patience, shortestCall) / 2);
    long call = Math.max(patience, request + millis("linger.ms", 5));
    String limit = String.valueOf(Math.min(call, Integer.MAX_VALUE));
    return Map.of(
        REQUEST_TIMEOUT,
        String.valueOf(Math.min(request, Integer.MAX_VALUE / 2)),
        "default.api.timeout.ms",
        limit,
        "delivery.timeout.ms",
        limit,
        "max.block.ms",
        limit);
  }

  /** A value that is no number is left for Kafka to refuse. */
  private long millis(String key, long otherwise) {
    String value = given.getOrDefault(key, "").strip();
    return value.matches("\\d{1,10}") ? Long.parseLong(value) : otherwise;
  }

  private static boolean isKafkas(String key) {
    return ConsumerConfig.configNames().contains(key) || ProducerConfig.configNames().contains(key);
  }

  /** Without the settings, which may hold passwords. */
  @Override
  public String toString() {
    return "Kafka at " + servers();
  }
}
