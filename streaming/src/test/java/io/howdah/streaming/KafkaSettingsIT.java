package io.howdah.streaming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.howdah.streaming.internal.kafka.ClientSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Howdah's settings for Kafka's clients, beside those that users and brokers often have. */
class KafkaSettingsIT extends OnKafka {
  @ParameterizedTest
  @CsvSource({
    "request.timeout.ms, 60000",
    "delivery.timeout.ms, 11000",
    "default.api.timeout.ms, 11000",
    "linger.ms, 20000",
    "acks, 1",
    "compression.type, gzip",
    "compression.type, snappy",
    "compression.type, lz4",
    "compression.type, zstd"
  })
  void aNativeKeyWorksByItself(String key, String value) {
    try (Kafka own = Kafka.connect(with("kafka." + key, value))) {
      own.send(topic, List.of("a"));
    }

    assertThat(values(topic)).containsExactly("a");
  }

  @Test
  void aBulkSendReachesATopicThatTakesOnlySmallBatches() {
    kafka.createTopic(
        new NewTopic("small", Optional.of(1), Optional.empty())
            .configs(Map.of("max.message.bytes", "20000")));

    kafka.send("small", numbers(0, 50_000));

    assertThat(values("small")).isEqualTo(numbers(0, 50_000));
  }

  @Test
  void aPasswordIsNotSentToAPlainListener() {
    try (Kafka own =
        Kafka.connect(
            with("howdah.kafka.password", "a").toBuilder()
                .set("kafka.security.protocol", "SASL_PLAINTEXT")
                .build())) {
      assertThatThrownBy(own::topics).hasMessageContaining("listens for PLAINTEXT");
    }
  }

  @Test
  void aSourceAtOtherBrokersGetsNoPasswordOfTheConfigs() {
    for (String key : List.of("howdah.kafka.password", "kafka.sasl.jaas.config")) {
      ClientSettings settings = ClientSettings.of(with(key, "hunter2"));

      assertThat(settings.with(Map.of("kafka.client.id", "x")).forAdmin().toString())
          .contains("hunter2");
      assertThat(
              settings.with(Map.of("kafka.bootstrap.servers", "localhost:1")).forAdmin().toString())
          .doesNotContain("hunter2");
    }
  }
}
