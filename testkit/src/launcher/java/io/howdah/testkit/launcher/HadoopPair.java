package io.howdah.testkit.launcher;

import static io.howdah.testkit.launcher.HadoopLauncher.call;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.stream.Stream;

/**
 * Two NameNodes or two ResourceManagers, of which one is active. A file named after the daemon, in
 * the working directory, asks for a failover, and is deleted when that is done.
 */
final class HadoopPair {
  private final String daemon;
  private final boolean isHdfs;
  private final HadoopLauncher[] launchers = new HadoopLauncher[2];
  private final Object[] members = new Object[2];
  private int active;

  private HadoopPair(String daemon) {
    this.daemon = daemon;
    this.isHdfs = daemon.equals("NameNode");
  }

  /** Returns with the first member active. */
  static void start(String daemon) throws Exception {
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    HadoopPair pair = new HadoopPair(daemon);
    pair.launch(0, pair.isHdfs);
    pair.promote();
    pair.launch(1, false);
    Thread.currentThread().setContextClassLoader(callers);
    new Thread(pair::serve, daemon + " pair").start();
  }

  private void serve() {
    File request = new File("fail-over-" + daemon);
    try {
      while (true) {
        if (request.exists()) {
          failOver();
          Files.delete(request.toPath());
        }
        Thread.sleep(20);
      }
    } catch (Exception e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  /**
   * Clients meet each state in turn: one dead and one on standby, then dead and active, then both
   * up.
   */
  private void failOver() throws Exception {
    int old = active;
    active = 1 - old;
    while (isHdfs && !knowsTheBlocks(members[active])) {
      Thread.sleep(20);
    }
    launchers[old].enter();
    call(members[old], "stop");
    promote();
    launch(old, false);
  }

  private static boolean knowsTheBlocks(Object nameNode) throws ReflectiveOperationException {
    return !(Boolean) call(nameNode, "isInSafeMode")
        && (Long) call(call(nameNode, "getNamesystem"), "getCapacityRemaining") > 0;
  }

  private void launch(int member, boolean format) throws Exception {
    HadoopLauncher launcher = new HadoopLauncher();
    launchers[member] = launcher;
    launcher.enter();
    if (isHdfs) {
      Object conf = launcher.configuration("hdfs.HdfsConfiguration");
      call(conf, "set", "dfs.ha.namenode.id", "nn" + (member + 1));
      Class<?> nameNode = launcher.type("hdfs.server.namenode.NameNode");
      if (format) {
        call(nameNode, "format", conf);
        copy(Paths.get("state", "nn1"), Paths.get("state", "nn2"));
      }
      members[member] = call(nameNode, "createNameNode", new String[0], conf);
    } else {
      Object conf = launcher.configuration("yarn.conf.YarnConfiguration");
      call(conf, "set", "yarn.resourcemanager.ha.id", "rm" + (member + 1));
      members[member] =
          launcher
              .type("yarn.server.resourcemanager.ResourceManager")
              .getConstructor()
              .newInstance();
      call(members[member], "init", conf);
      call(members[member], "start");
    }
  }

  private void promote() throws ReflectiveOperationException {
    HadoopLauncher launcher = launchers[active];
    launcher.enter();
    Class<?> source = launcher.type("ha.HAServiceProtocol$RequestSource");
    Object request =
        launcher
            .type("ha.HAServiceProtocol$StateChangeRequestInfo")
            .getConstructor(source)
            .newInstance(source.getField("REQUEST_BY_USER").get(null));
    Object admin =
        isHdfs
            ? call(members[active], "getRpcServer")
            : call(call(members[active], "getRMContext"), "getRMAdminService");
    call(admin, "transitionToActive", request);
  }

  private static void copy(Path from, Path to) throws Exception {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path source : tree.toArray(Path[]::new)) {
        Files.copy(source, to.resolve(from.relativize(source)));
      }
    }
  }
}
