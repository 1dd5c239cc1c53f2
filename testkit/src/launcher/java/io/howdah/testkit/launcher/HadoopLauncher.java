package io.howdah.testkit.launcher;

import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;

/**
 * Starts Hadoop's real daemons side by side. Reflection keeps this class free of any one Hadoop
 * version.
 *
 * <p>Arguments: a file with a classpath, a file to create when ready, and the daemons' names. Each
 * daemon gets a class loader of its own over that classpath; if it is empty, all share the JVM's.
 */
public final class HadoopLauncher {
  private static final String HADOOP = "org.apache.hadoop.";
  private static final String STAGING = "/tmp/hadoop-yarn/staging";
  private static final CountDownLatch NAME_NODE_UP = new CountDownLatch(1);
  private static final CountDownLatch HDFS_UP = new CountDownLatch(1);
  private static final CountDownLatch RESOURCE_MANAGER_UP = new CountDownLatch(1);

  private static final List<URL> CLASSPATH = new ArrayList<>();

  private final ClassLoader loader =
      CLASSPATH.isEmpty()
          ? ClassLoader.getSystemClassLoader()
          : new URLClassLoader(
              CLASSPATH.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());

  HadoopLauncher() {}

  public static void main(String[] args) throws Exception {

    for (String entry : Files.readAllLines(new File(args[0]).toPath())) {
      CLASSPATH.add(new File(entry).toURI().toURL());
    }
    if (CLASSPATH.isEmpty()) {
      new HadoopLauncher().initialiseWhatAllShare();
    }
    List<CompletableFuture<Void>> started = new ArrayList<>();
    CompletableFuture<Void> failure = new CompletableFuture<>();
    for (String daemon : Arrays.asList(args).subList(2, args.length)) {

      CompletableFuture<Void> done = new CompletableFuture<>();
      Thread thread =
          new Thread(
              () -> {
                try {
                  new HadoopLauncher().start(daemon);
                  done.complete(null);
                } catch (Throwable e) {
                  failure.completeExceptionally(
                      new IllegalStateException("The " + daemon + " did not start", e));
                }
              },
              daemon);
      thread.start();
      started.add(done);
    }
    CompletableFuture.anyOf(
            failure, CompletableFuture.allOf(started.toArray(new CompletableFuture<?>[0])))
        .join();
    Files.createFile(new File(args[1]).toPath());
  }

  /** Has this thread, and those that it starts, work in this launcher's class loader. */
  void enter() throws ReflectiveOperationException {
    Thread.currentThread().setContextClassLoader(loader);
    call(type("metrics2.lib.DefaultMetricsSystem"), "setMiniClusterMode", true);
  }

  /**
   * Done by one thread, since Hadoop's static initializers take locks, and each site file that is
   * registered late has every configuration read again.
   */
  private void initialiseWhatAllShare() throws ReflectiveOperationException {
    enter();
    type("hdfs.HdfsConfiguration");
    type("mapred.JobConf");
    type("yarn.conf.YarnConfiguration");
    call(type("security.UserGroupInformation"), "getLoginUser");
  }

  private void start(String daemon) throws Exception {
    enter();
    switch (daemon) {
      case "NameNode":
        startNameNode();
        prepareHdfs();
        break;
      case "NameNodePair":
        HadoopPair.start("NameNode");
        prepareHdfs();
        break;
      case "ResourceManagerPair":
        HadoopPair.start("ResourceManager");
        RESOURCE_MANAGER_UP.countDown();
        break;
      case "DataNode":
        Class<?> dataNode = type("hdfs.server.datanode.DataNode");
        Object conf = configuration("hdfs.HdfsConfiguration");
        // It sleeps for five seconds if a NameNode answers that it is still starting.
        NAME_NODE_UP.await();
        call(dataNode, "createDataNode", new String[0], conf);
        break;
      case "ResourceManager":
        Object resourceManager = initialised("yarn.server.resourcemanager.ResourceManager");
        YarnDaemons.dropUnusedAuthority(resourceManager);
        YarnDaemons.start(resourceManager);
        RESOURCE_MANAGER_UP.countDown();
        break;
      case "NodeManager":
        Object nodeManager = initialised("yarn.server.nodemanager.NodeManager");
        RESOURCE_MANAGER_UP.await();
        HDFS_UP.await();
        YarnDaemons.start(nodeManager);
        break;
      case "JobHistoryServer":
        HDFS_UP.await();
        YarnDaemons.start(initialised("mapreduce.v2.hs.JobHistoryServer"));
        break;
      default:
        throw new IllegalArgumentException(daemon);
    }
  }

  private void startNameNode() throws Exception {
    Object conf = configuration("hdfs.HdfsConfiguration");
    call(type("hdfs.server.namenode.NameNode"), "format", conf);
    call(type("hdfs.server.namenode.NameNode"), "createNameNode", new String[0], conf);
  }

  private void prepareHdfs() throws Exception {
    NAME_NODE_UP.countDown();
    Object files = call(type("fs.FileSystem"), "get", configuration("hdfs.HdfsConfiguration"));
    Object everyone =
        type("fs.permission.FsPermission").getConstructor(short.class).newInstance((short) 01777);
    for (String folder :
        Arrays.asList("/", "/user", "/tmp", "/tmp/logs", STAGING, STAGING + "/history")) {
      Object path = type("fs.Path").getConstructor(String.class).newInstance(folder);
      call(files, "mkdirs", path);
      call(files, "setPermission", path, everyone);
    }
    HDFS_UP.countDown();
    // Blocks can be placed only after the DataNode's first heartbeat.
    while ((Long) call(call(files, "getStatus"), "getRemaining") <= 0) {
      Thread.sleep(20);
    }
  }

  private Object initialised(String service) throws ReflectiveOperationException {
    Object instance = type(service).getConstructor().newInstance();
    type("mapred.JobConf"); // Registers mapred-site.xml.
    call(instance, "init", configuration("yarn.conf.YarnConfiguration"));
    return instance;
  }

  /**
   * The daemons find each other quickly; containers, which share the site files, keep the defaults.
   */
  Object configuration(String kind) throws ReflectiveOperationException {
    Object conf = type(kind).getConstructor().newInstance();
    call(conf, "set", "ipc.client.connect.retry.interval", "50");
    call(conf, "set", "ipc.client.connect.max.retries", "1200");
    return conf;
  }

  Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName(HADOOP + name, true, loader);
  }

  /** Calls the public method that fits the arguments, on an object or, if static, on a class. */
  static Object call(Object target, String name, Object... args)
      throws ReflectiveOperationException {
    Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
    for (Method method : type.getMethods()) {
      Class<?>[] parameters = method.getParameterTypes();
      if (method.getName().equals(name)
          && parameters.length == args.length
          && IntStream.range(0, args.length)
              .allMatch(i -> parameters[i].isPrimitive() || parameters[i].isInstance(args[i]))) {
        return method.invoke(target, args);
      }
    }
    throw new NoSuchMethodException(type.getName() + "." + name);
  }
}
