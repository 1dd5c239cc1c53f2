package io.howdah.benchmarks.servers;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;

/**
 * The quickest way to a metastore on a port: Derby in memory, tables made on demand and not by the
 * schema tool, and a local warehouse.
 */
public final class StockMetastore {
  private StockMetastore() {}

  public static void main(String[] port) throws Throwable {
    Configuration conf = MetastoreConf.newMetastoreConf();
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:stock;create=true");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("datanucleus.connectionPoolingType", "None");
    conf.set("hive.metastore.schema.verification", "false");
    conf.set("hive.metastore.thrift.bind.host", "localhost");
    conf.set("hive.metastore.warehouse.dir", System.getProperty("user.dir") + "/warehouse");
    HiveMetaStore.startMetaStore(
        Integer.parseInt(port[0]), HadoopThriftAuthBridge.getBridge(), conf);
  }
}
