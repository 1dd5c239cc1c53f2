package io.howdah.testkit.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What high availability changes in the site files. Each pair shares its state through a folder and
 * fails over on request, so it needs neither JournalNodes nor ZooKeeper.
 */
final class Standbys {
  private static final String NAME_SERVICE = "mini";

  private static final String STATE = "file://${hadoop.tmp.dir}/";

  private Standbys() {}

  static Map<String, String> settings() {
    Map<String, String> values = new TreeMap<>();
    values.put("fs.defaultFS", "hdfs://" + NAME_SERVICE);
    values.put("dfs.nameservices", NAME_SERVICE);
    values.put("dfs.ha.namenodes." + NAME_SERVICE, "nn1,nn2");
    values.put(
        "dfs.client.failover.proxy.provider." + NAME_SERVICE,
        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    values.put("dfs.namenode.shared.edits.dir", STATE + "edits");
    // The DataNode finds a NameNode that has come back at its next heartbeat.
    values.put("dfs.heartbeat.interval", "1");

    for (String id : List.of("nn1", "nn2")) {
      String suffix = "." + NAME_SERVICE + "." + id;
      values.put("dfs.namenode.rpc-address" + suffix, Ports.freeAddress());
      values.put("dfs.namenode.http-address" + suffix, Ports.freeAddress());
      values.put("dfs.namenode.name.dir" + suffix, STATE + id);
    }

    String prefix = "yarn.resourcemanager.";
    for (String port : List.of("", "scheduler.", "resource-tracker.", "admin.", "webapp.")) {
      values.put(prefix + port + "address.rm1", Ports.freeAddress());
      values.put(prefix + port + "address.rm2", Ports.freeAddress());
    }
    values.put(prefix + "ha.enabled", "true");
    values.put(prefix + "ha.rm-ids", "rm1,rm2");
    values.put(prefix + "ha.automatic-failover.enabled", "false");
    values.put(prefix + "cluster-id", NAME_SERVICE);
    values.put(prefix + "recovery.enabled", "true");
    values.put(prefix + "fs.state-store.uri", STATE + "applications");
    // By default nodes and masters look for the other one every 30 s, and it then idles for 10 s.
    values.put(prefix + "connect.retry-interval.ms", "200");
    values.put(prefix + "work-preserving-recovery.scheduling-wait-ms", "0");
    return values;
  }
}
