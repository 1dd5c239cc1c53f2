package io.howdah.benchmarks.yarn;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.service.Service;

/** Starts Hadoop's own mini clusters with their defaults. Their jars are not on our classpath. */
public final class StockMiniCluster {
  private StockMiniCluster() {}

  public static void main(String[] args) throws ReflectiveOperationException, IOException {
    Configuration conf = new Configuration();
    Class<?> builder = Class.forName("org.apache.hadoop.hdfs.MiniDFSCluster$Builder");
    // It returns when the DataNode is up, and writes its address into the configuration.
    builder
        .getMethod("build")
        .invoke(builder.getConstructor(Configuration.class).newInstance(conf));
    System.out.println(
        ColdStart.READY
            + requireNonNull(args[0].equals("YARN") ? startYarn(conf) : conf.get("fs.defaultFS")));
    System.in.read();
    Runtime.getRuntime().halt(0);
  }

  private static String startYarn(Configuration conf) throws ReflectiveOperationException {
    Service yarn =
        Class.forName("org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster")
            .asSubclass(Service.class)
            .getConstructor(String.class)
            .newInstance("stock");
    yarn.init(conf);
    yarn.start();
    return yarn.getConfig().get("yarn.resourcemanager.address");
  }
}
