package io.howdah.hive.internal.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import io.howdah.contract.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("soak")
class TemplateWriterTest {
  @Test
  void writesTheBuildsBytesAgainInAnotherPlaceZoneAndLanguage(@TempDir Path classes)
      throws Exception {
    Path folder = Path.of("io/howdah/hive/internal/metastore");
    Files.createDirectories(classes.resolve(folder));
    Path schema;
    try (Stream<Path> files = Files.walk(Path.of("target"))) {
      schema =
          files.filter(file -> file.toString().endsWith(".derby.sql")).findFirst().orElseThrow();
    }

    ChildJvm.output(
        ChildJvm.java(
            List.of(
                "-Duser.timezone=Asia/Shanghai",
                "-Duser.language=de",
                "-cp",
                System.getProperty("java.class.path"),
                TemplateWriter.class.getName(),
                schema.toString(),
                classes.toString())));

    assertThat(classes.resolve(folder).resolve(Derby.TEMPLATE))
        .hasSameBinaryContentAs(Path.of("target/classes").resolve(folder).resolve(Derby.TEMPLATE));
  }
}
