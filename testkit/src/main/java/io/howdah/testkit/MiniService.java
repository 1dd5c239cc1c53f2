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
  KERBEROS,
  /**
   * Certificates for {@code localhost} and for the client. Livy, Kafka and Hadoop's web servers
   * then speak only TLS, and Kafka demands the client's certificate. The config has both stores.
   */
  TLS,
  /**
   * Accounts, which Livy (through an LDAP server) and Kafka then demand. Each of this service's
   * settings is a user and a password; {@code tester} always has one. A user's config has it.
   */
  PASSWORDS
}
