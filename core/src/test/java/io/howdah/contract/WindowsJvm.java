package io.howdah.contract;

import io.howdah.ClusterConfig;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a main class in a JVM that Hadoop takes for a Windows with no {@code winutils.exe}, and
 * whose path separator is a semicolon. The file separator and the file system stay this machine's.
 */
public final class WindowsJvm {
  private WindowsJvm() {}

  /**
   * The program's output. It gets the folder as its argument, and the config from {@code load()}.
   */
  public static String run(ClusterConfig cluster, Class<?> program, Path folder)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "-Dpath.separator=;",
                "-Dline.separator=\r\n",
                "-Dhadoop.home.dir=",
                "-cp",
                System.getProperty("java.class.path").replace(File.pathSeparatorChar, ';')));
    command.add(ChildJvm.configOption(cluster, folder));
    command.addAll(List.of(WindowsJvm.class.getName(), program.getName(), folder.toString()));
    return ChildJvm.output(ChildJvm.java(command));
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    // Hadoop decides in these two classes. The JDK must know better, or it would open no socket.
    String real = System.setProperty("os.name", "Windows 11");
    Class.forName("org.apache.hadoop.util.Shell");
    Class.forName("org.apache.hadoop.fs.Path");
    System.setProperty("os.name", real);
    Class.forName(args[0])
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[] {args[1]});
  }
}
