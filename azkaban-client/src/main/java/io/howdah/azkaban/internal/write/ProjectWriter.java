package io.howdah.azkaban.internal.write;

import io.howdah.ClusterConfig;
import io.howdah.azkaban.FlowFormat;
import io.howdah.azkaban.internal.model.FlowSpec;
import io.howdah.azkaban.internal.model.Origin;
import io.howdah.azkaban.internal.model.ProjectSpec;
import io.howdah.internal.pack.ReproducibleZip;
import java.nio.file.Path;
import java.util.List;

/** Writes a project's zip. */
public final class ProjectWriter {
  private ProjectWriter() {}

  /** Writes the zip, and returns the flows as Azkaban should find them in it. */
  public static List<FlowSpec> write(
      ProjectSpec project, FlowFormat format, ClusterConfig config, Path zip) {
    ZipContent content = new ZipContent(project, format);
    List<FlowSpec> flows =
        format == FlowFormat.V1
            ? new JobFilesWriter(project, content).write()
            : new FlowFilesWriter(project, content).write();
    content.findings().warningsOrThrow(project.name());
    try (Libraries libraries = new Libraries(project, config)) {
      libraries.files().forEach((path, jar) -> content.add(path, jar, Origin.of(path, 0)));
      content.findings().warningsOrThrow(project.name());
      AtomicFiles.replace(zip, partial -> ReproducibleZip.write(partial, content.files()));
    }
    return flows;
  }
}
