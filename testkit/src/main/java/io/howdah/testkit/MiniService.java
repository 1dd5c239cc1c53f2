package io.howdah.testkit;

/** A real server that a {@link MiniCluster} can run. */
public enum MiniService {
  /** A NameNode and a DataNode. */
  HDFS,
  /** A ResourceManager, a NodeManager and the history server, with {@link #HDFS}. */
  YARN,
  /** Livy, with Spark: on {@link #YARN} if that is started too, and otherwise local. */
  LIVY,
  /** A Kafka broker. */
  KAFKA,
  /** Hive's Thrift metastore, with {@link #HDFS} for its warehouse. */
  METASTORE,
  /** A KDC. Every other service of the cluster then demands Kerberos. */
  KERBEROS
}
