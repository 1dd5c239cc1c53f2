package com.example.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.ClusterConfig;
import io.howdah.testkit.MiniService;
import io.howdah.testkit.WithMiniCluster;
import org.junit.jupiter.api.Test;

/** It asks for YARN so as to share the word count's cluster. */
@WithMiniCluster(MiniService.YARN)
class NotesOnHdfsIT {
  @Test
  void readsAFolderAsOneFile(ClusterConfig cluster) {
    assertThat(NotesOnHdfs.notes(cluster))
        .containsExactly("feed the elephant", "polish the howdah");
  }
}
