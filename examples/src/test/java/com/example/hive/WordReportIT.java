package com.example.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordReportIT {
  @Test
  void reportsTheFrequentWords(@TempDir Path folder) {
    assertThat(WordReport.report(ClusterConfig.local(folder))).containsExactly("and 11");
  }
}
