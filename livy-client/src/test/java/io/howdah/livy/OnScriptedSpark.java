package io.howdah.livy;

import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty {@link ScriptedSpark}, a client of it, and a gateway before it. */
abstract class OnScriptedSpark {
  static final Duration PATIENCE = Duration.ofMinutes(1);

  static ScriptedSpark spark;
  Livy livy;
  Gateway gateway;

  @BeforeAll
  static void startLivy() throws IOException {
    spark = new ScriptedSpark();
  }

  @AfterAll
  static void stopLivy() {
    spark.close();
  }

  @BeforeEach
  void connect() {
    livy = Livy.connect(spark.config);
    gateway = new Gateway(spark.config);
  }

  @AfterEach
  void reset() throws IOException {
    livy.close();
    gateway.close();
    spark.reset();
  }
}
