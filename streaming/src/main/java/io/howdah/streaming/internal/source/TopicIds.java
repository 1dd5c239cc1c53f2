package io.howdah.streaming.internal.source;

import io.howdah.Diagnosis;
import io.howdah.HowdahException;
import io.howdah.internal.run.DiagnosisTable;
import io.howdah.streaming.internal.kafka.Topics;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells a topic from a later one of the same name. Spark goes by offsets alone, so once the new
 * topic has grown past them, it passes over the first records in silence. Not thread-safe.
 */
public final class TopicIds {
  private static final Logger LOG = LoggerFactory.getLogger(TopicIds.class);
  private static final String PREFIX = "topic.";

  private final Source source;
  private final Map<String, String> facts;

  /** Starts from the {@link #facts} of an earlier run, if there was one. */
  public TopicIds(Source source, Map<String, String> facts) {
    this.source = source;
    this.facts = new HashMap<>(facts);
  }

  /** Asks Kafka, and says whether there are new facts to store. */
  public boolean check() {
    boolean changed = false;
    for (TopicDescription topic :
        new Topics(source.broker()).describe(source.subscription().topics())) {
      // Brokers before Kafka 2.8 give none.
      if (topic.topicId() == null || topic.topicId().equals(Uuid.ZERO_UUID)) {
        continue;
      }
      String now = topic.topicId().toString();
      String before = facts.getOrDefault(PREFIX + topic.name(), now);
      if (!before.equals(now)) {
        report(topic.name(), before, now);
      }
      changed |= !now.equals(facts.put(PREFIX + topic.name(), now));
    }
    return changed;
  }

  Map<String, String> facts() {
    return Map.copyOf(facts);
  }

  private void report(String topic, String before, String now) {
    Diagnosis anew =
        Diagnosis.of(
            "the topic \""
                + topic
                + "\" was deleted and made anew, so the offsets read so far are another topic's.",
            "its id was " + before + ", and is " + now,
            "call deleteCheckpoint(name), or submit under a new name, to read the new topic from its beginning.");
    if (source.failsOnLoss()) {
      throw new HowdahException(DiagnosisTable.message("read \"" + topic + "\"", anew));
    }
    LOG.warn("Going on, though {}", anew.cause());
  }
}
