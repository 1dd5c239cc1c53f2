package io.howdah.hive.internal.jobs;

import io.howdah.hadoop.internal.Configurations;
import io.howdah.hadoop.internal.ContainerSetup;
import io.howdah.hive.internal.EmbeddedState;
import io.howdah.hive.internal.Startup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.tez.dag.api.TezConfiguration;

/** A Tez job of a query, which brings Tez along to nodes that lack it. */
public final class TezStage extends TezTask {
  private static final long serialVersionUID = 1L;

  @Override
  public int execute() {
    return EmbeddedState.current()
        .map(state -> Stages.run(state, this, () -> execute(state)))
        .orElseGet(super::execute);
  }

  private int execute(EmbeddedState state) {
    Optional<Shipper> shipper = state.shipper();
    if (shipper.isEmpty()) {
      QuietTez.load();
      return super.execute();
    }
    conf = forYarn(shipper.get(), state);
    // Nothing else ends the wait for an application master that is still in YARN's queue.
    try (var unused = state.execution().interruptOnStop()) {
      return super.execute();
    }
  }

  private HiveConf forYarn(Shipper shipper, EmbeddedState state) {
    HiveConf launch = new LaunchConf(conf);
    launch.unset(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER);
    List<String> jars = new ArrayList<>(shipper.forTez(queryPlan, state));
    jars.addAll(launch.getTrimmedStringCollection(ConfVars.HIVE_AUX_JARS.varname));
    launch.setAuxJars(String.join(",", jars));
    if (launch.get(TezConfiguration.TEZ_LIB_URIS) == null) {
      List<String> tez = shipper.tezItself();
      launch.set(TezConfiguration.TEZ_LIB_URIS, String.join(",", tez));
      launch.setBoolean(TezConfiguration.TEZ_USE_CLUSTER_HADOOP_LIBS, true);
      // Ahead of hive-exec, which holds older copies of some of them.
      launch.setIfUnset(
          TezConfiguration.TEZ_CLUSTER_ADDITIONAL_CLASSPATH_PREFIX,
          tez.stream()
              .map(uri -> "{{PWD}}" + uri.substring(uri.lastIndexOf('/')))
              .collect(Collectors.joining("<CPS>")));
      // Hive's tasks use MapReduce's classes, which are not on YARN's default classpath.
      Collection<String> yarns =
          launch.getTrimmedStringCollection(YarnConfiguration.YARN_APPLICATION_CLASSPATH);
      launch.set(
          YarnConfiguration.YARN_APPLICATION_CLASSPATH,
          String.join(
                  ",",
                  yarns.isEmpty()
                      ? List.of(YarnConfiguration.DEFAULT_YARN_CROSS_PLATFORM_APPLICATION_CLASSPATH)
                      : yarns)
              + ","
              + launch.getRaw(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH));
    }
    String opens = ContainerSetup.jvmOptions(Startup.OPENS);
    addOptions(
        launch,
        TezConfiguration.TEZ_AM_LAUNCH_CLUSTER_DEFAULT_CMD_OPTS,
        TezConfiguration.TEZ_AM_LAUNCH_CLUSTER_DEFAULT_CMD_OPTS_DEFAULT,
        opens);
    addOptions(
        launch,
        TezConfiguration.TEZ_TASK_LAUNCH_CLUSTER_DEFAULT_CMD_OPTS,
        TezConfiguration.TEZ_TASK_LAUNCH_CLUSTER_DEFAULT_CMD_OPTS_DEFAULT,
        opens);
    return launch;
  }

  private static void addOptions(Configuration conf, String key, String fallback, String options) {
    conf.set(key, options + " " + conf.get(key, fallback));
  }

  /**
   * Hive shows this the settings of the application master and the tasks just before they leave.
   */
  private static final class LaunchConf extends HiveConf {
    LaunchConf(HiveConf conf) {
      super(conf);
    }

    @Override
    public void stripHiddenConfigurations(Configuration leaving) {
      super.stripHiddenConfigurations(leaving);
      for (Map.Entry<String, String> setting : leaving) {
        String key = setting.getKey();
        // The client's guess at these would override what the nodes know.
        boolean guessed =
            key.matches("yarn\\.(resource|node)manager\\..*") && !Configurations.isSet(this, key);
        if (guessed || JobSettings.isPrivate(key, setting.getValue())) {
          leaving.unset(key);
        }
      }
    }
  }
}
