package io.howdah.azkaban.internal.model;

import java.util.List;
import java.util.Set;

/** Azkaban's names for the job types, and for the keys that several parts of this module use. */
public final class JobTypes {
  public static final String COMMAND = "command";
  public static final String HIVE = "hive";
  public static final String JAVA = "java";
  public static final String HADOOP_JAVA = "hadoopJava";
  public static final String JAVA_PROCESS = "javaprocess";
  public static final String NOOP = "noop";
  public static final String FLOW = "flow";
  public static final List<String> KNOWN =
      List.of(COMMAND, HIVE, JAVA, HADOOP_JAVA, JAVA_PROCESS, NOOP, FLOW);

  public static final String TYPE = "type";
  public static final String DEPENDENCIES = "dependencies";
  public static final String CONDITION = "condition";
  public static final String ROOT_NODE = "root.node";

  /** The keys that shape a 1.0 flow. They are no properties in the model. */
  public static final Set<String> STRUCTURE = Set.of(TYPE, DEPENDENCIES, CONDITION, ROOT_NODE);

  public static final String FLOW_NAME = "flow.name";
  public static final String JOB_CLASS = "job.class";
  public static final String MAIN_CLASS = "java.class";
  public static final String MAIN_ARGS = "main.args";
  public static final String CLASSPATH = "classpath";
  public static final String RETRIES = "retries";
  public static final String BACKOFF = "retry.backoff";
  public static final String PROXY_USER = "user.to.proxy";

  private JobTypes() {}

  /** The key of the command with this index, from 0. */
  public static String commandKey(int index) {
    return index == 0 ? COMMAND : COMMAND + "." + index;
  }

  /** The key that names the class of a job that runs in a JVM. */
  public static String classKey(String type) {
    return type.equals(JAVA_PROCESS) ? MAIN_CLASS : JOB_CLASS;
  }
}
