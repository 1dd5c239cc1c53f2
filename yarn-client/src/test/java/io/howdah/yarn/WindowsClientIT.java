package io.howdah.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.FromWindows;
import io.howdah.contract.WindowsJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowsClientIT extends OnMiniYarn {
  @Test
  void submitsWithNoWinutilsAndSendsNothingOfWindowsToTheContainer(@TempDir Path folder)
      throws Exception {
    Files.writeString(Files.createDirectory(folder.resolve("notes")).resolve("a.txt"), "hello");

    assertThat(WindowsJvm.run(cluster, FromWindows.class, folder))
        .contains("windows: true, winutils: false");

    assertThat(folder.resolve("out/part-m-00000"))
        .content()
        .contains(
            "cached\thello",
            "/share/hadoop/mapreduce/*:",
            "/lib/native",
            "com/example/FromWindows.class")
        .doesNotContain("\\", ";", "%", "\r");
  }
}
