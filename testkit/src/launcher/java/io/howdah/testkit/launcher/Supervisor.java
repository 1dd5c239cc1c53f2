package io.howdah.testkit.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * The main class of every server's JVM. It runs the server's own main class, and ends the JVM with
 * all that it started once standard input closes, which happens however the test's JVM dies.
 *
 * <p>Arguments: a scratch folder to delete at the end, the main class, and its arguments. The
 * property {@code supervisor.classpath} names more of the classpath, and {@code supervisor.archive}
 * where to write the classes that were loaded.
 */
public final class Supervisor {
  private Supervisor() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    InputStream lifeline = System.in;
    System.setIn(new ByteArrayInputStream(new byte[0]));
    Thread watch = new Thread(() -> endWith(lifeline, new File(args[0])), "supervisor");
    watch.start();
    extendClasspath(System.getProperty("supervisor.classpath", ""));
    Method main = Class.forName(args[1]).getMethod("main", String[].class);
    try {
      main.invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
    } catch (InvocationTargetException e) {
      e.getCause().printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  /** By the method that every system class loader has for agents. */
  private static void extendClasspath(String entries) throws ReflectiveOperationException {
    if (!entries.isEmpty()) {
      ClassLoader loader = ClassLoader.getSystemClassLoader();
      Method append =
          loader.getClass().getDeclaredMethod("appendToClassPathForInstrumentation", String.class);
      append.setAccessible(true);
      for (String entry : entries.split(File.pathSeparator)) {
        append.invoke(loader, entry);
      }
    }
  }

  /**
   * The parent writes a byte before it closes in an orderly way, and then deletes the folder
   * itself. The byte is 1 if the server has done its work.
   */
  private static void endWith(InputStream lifeline, File scratch) {
    try {
      int word = lifeline.read();
      boolean parentDied = word < 0;
      String archive = System.getProperty("supervisor.archive");
      if (word == 1 && archive != null) {
        writeClasses(new File(archive));
      }
      // A server may start a process while we kill the others.
      for (int round = 0; round < 20 && killDescendants(); round++) {
        Thread.sleep(20);
      }
      if (parentDied) {
        delete(scratch);
      }
    } catch (IOException | ReflectiveOperationException | InterruptedException e) {
      System.err.println("Could not clean up: " + e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  /** Does what {@code jcmd VM.cds} does. Nobody sees the file before it is whole. */
  private static void writeClasses(File archive) {
    // The command splits its words at spaces, so it gets a plain name in the working directory.
    File dump = new File("classes.jsa");
    File draft = new File(archive.getParent(), UUID.randomUUID().toString());
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "vmCds",
              new Object[] {new String[] {"dynamic_dump", dump.getName()}},
              new String[] {String[].class.getName()});
      Files.move(dump.toPath(), draft.toPath());
      Files.move(draft.toPath(), archive.toPath(), StandardCopyOption.ATOMIC_MOVE);
    } catch (JMException | IOException | RuntimeException e) {
      System.err.println("Could not write " + archive + ": " + e);
    }
  }

  private static boolean killDescendants()
      throws IOException, ReflectiveOperationException, InterruptedException {
    if (System.getProperty("java.specification.version").equals("1.8")) {
      List<String> kill = new ArrayList<>(Arrays.asList("kill", "-9"));
      addDescendants(ManagementFactory.getRuntimeMXBean().getName().split("@")[0], kill);
      return kill.size() > 2 && new ProcessBuilder(kill).start().waitFor() >= 0;
    }
    Class<?> handle = Class.forName("java.lang.ProcessHandle");
    Object[] descendants =
        ((Stream<?>)
                handle.getMethod("descendants").invoke(handle.getMethod("current").invoke(null)))
            .toArray();
    for (Object descendant : descendants) {
      handle.getMethod("destroyForcibly").invoke(descendant);
    }
    return descendants.length > 0;
  }

  private static void addDescendants(String pid, List<String> found) throws IOException {
    Process pgrep = new ProcessBuilder("pgrep", "-P", pid).start();
    try (BufferedReader children =
        new BufferedReader(new InputStreamReader(pgrep.getInputStream(), UTF_8))) {
      for (String child = children.readLine(); child != null; child = children.readLine()) {
        found.add(child);
        addDescendants(child, found);
      }
    }
  }

  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File child : children == null ? new File[0] : children) {
      delete(child);
    }
    file.delete();
  }
}
