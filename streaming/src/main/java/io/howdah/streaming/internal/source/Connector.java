package io.howdah.streaming.internal.source;

import io.howdah.streaming.internal.kafka.ClientSettings;
import io.howdah.streaming.internal.kafka.Span;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.kafka010.JsonUtils;
import org.apache.spark.sql.kafka010.KafkaBatchInputPartition;
import org.apache.spark.sql.kafka010.KafkaMicroBatchStream;
import org.apache.spark.sql.kafka010.KafkaOffsetRange;
import org.apache.spark.sql.kafka010.KafkaSourceProvider;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.collection.JavaConverters;

/** Spark's own Kafka source, which finds and stores the offsets in the form that Spark knows. */
public final class Connector {
  private Connector() {}

  static KafkaMicroBatchStream open(Source source, String folder) {
    ClientSettings settings = source.settings();
    Map<String, String> options = new HashMap<>();
    // Spark tries three times, whatever the outage.
    options.put(
        "fetchoffset.numretries",
        String.valueOf(Math.min(1000, settings.outageLimit().dividedBy(settings.timeout()) + 1)));
    // Any limit, so that only Trigger.Once asks for all at once.
    options.put(Subscription.MAX_OFFSETS, String.valueOf(Long.MAX_VALUE));
    options.putAll(source.subscription().options());
    options.keySet().removeIf(key -> key.startsWith(ClientSettings.PREFIX));
    settings.forAdmin().forEach((key, value) -> options.put(ClientSettings.PREFIX + key, value));
    options.put("kafka.isolation.level", settings.isolation());
    options.put("subscribe", String.join(",", source.subscription().topics()));
    options.put(Subscription.STARTING_OFFSETS, source.startingOffsets());

    CaseInsensitiveStringMap given = new CaseInsensitiveStringMap(options);
    SupportsRead table = new KafkaSourceProvider().getTable(given);
    return (KafkaMicroBatchStream) table.newScanBuilder(given).build().toMicroBatchStream(folder);
  }

  /** From the JSON in a checkpoint or a progress report. */
  public static Map<TopicPartition, Long> offsets(String json) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    JavaConverters.mapAsJavaMap(JsonUtils.partitionOffsets(json))
        .forEach((partition, offset) -> offsets.put(partition, (Long) offset));
    return offsets;
  }

  static Span spanOf(InputPartition partition) {
    KafkaOffsetRange range = ((KafkaBatchInputPartition) partition).offsetRange();
    return new Span(range.topicPartition(), range.fromOffset(), range.untilOffset());
  }
}
